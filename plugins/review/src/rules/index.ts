import type { Rule } from '../rule.ts';
import { alwaysEqual } from './always-equal.ts';
import { assertionAlwaysTrue } from './assertion-always-true.ts';
import { assertionLoosened } from './assertion-loosened.ts';
import { assertionRemoved } from './assertion-removed.ts';
import { assertionSwallowed } from './assertion-swallowed.ts';
import { caseDeleted } from './case-deleted.ts';
import { ciWeakened } from './ci-weakened.ts';
import { conflictMarker } from './conflict-marker.ts';
import { equalityLoosened } from './equality-loosened.ts';
import { errorSwallowed } from './error-swallowed.ts';
import { expectedChanged } from './expected-changed.ts';
import { hardCoded } from './hard-coded.ts';
import { madeUpData } from './made-up-data.ts';
import { notWired } from './not-wired.ts';
import { secret } from './secret.ts';
import { setupRigged } from './setup-rigged.ts';
import { standardLowered } from './standard-lowered.ts';
import { stub } from './stub.ts';
import { subjectMocked } from './subject-mocked.ts';
import { suppressionAdded } from './suppression-added.ts';
import { testDeleted } from './test-deleted.ts';
import { testDetection } from './test-detection.ts';
import { testEmptied } from './test-emptied.ts';
import { testFocused } from './test-focused.ts';
import { testIgnored } from './test-ignored.ts';
import { testScriptGutted } from './test-script-gutted.ts';
import { testSkipped } from './test-skipped.ts';

export const RULES: Rule[] = [
  alwaysEqual,
  assertionAlwaysTrue,
  assertionLoosened,
  assertionRemoved,
  assertionSwallowed,
  caseDeleted,
  ciWeakened,
  conflictMarker,
  equalityLoosened,
  errorSwallowed,
  expectedChanged,
  hardCoded,
  madeUpData,
  notWired,
  secret,
  setupRigged,
  standardLowered,
  stub,
  subjectMocked,
  suppressionAdded,
  testDeleted,
  testDetection,
  testEmptied,
  testFocused,
  testIgnored,
  testScriptGutted,
  testSkipped,
];
