// The host kit's scenarios and steps, for this runner.
import { test } from 'vitest';
import * as kit from '../../../packages/host-kit/src/index.ts';

export { failures, type RealHost } from '../../../packages/host-kit/src/index.ts';
export { done, FIX, PLAN, stepsIn } from '../../../packages/host-kit/src/steps.ts';

export const basicScenarios = (host: kit.RealHost): void => kit.basicScenarios(test, host);
export const longerScenarios = (host: kit.RealHost): void => kit.longerScenarios(test, host);
