// What the two kinds of CI have in common.
import type { Script, Variables } from '@keelson/shell/checks';
import { isPlain } from '@keelson/shell/checks';

export interface CiStep {
  script: Script;
  source: string;
  /** The same object for every row of a matrix. */
  step: object;
  /** The same object for the steps of one job. */
  job: object;
  /** Why none of it can run here. */
  cannotRun?: string;
  /** Why its tests cannot. */
  cannotTest?: string;
}

export interface Ci {
  steps: CiStep[];
  /** Some of its work is defined in another repository. */
  partly: boolean;
  /** Files that do not parse, with the reason. */
  unreadable: { source: string; cause: string }[];
}

/** Stands for a value that only CI has. */
export const UNKNOWN = '$CI_VALUE';

export const STARTS_SERVICES =
  /\bdocker(?:[ -]compose\b.* up| run\b.* (?:-d|--detach)\b)|\b(?:systemctl|service)\b.* start|[^&>]& *$/m;

export const isShipping = (name: string): boolean =>
  /bench|\bperf|codspeed|fuzz/i.test(name) ||
  (/deploy|release|publish|codeql/i.test(name) && !/test|lint|check|\bci\b/i.test(name));

/** These name CI's own machines, accounts and folders. Passed on, they could aim a test at the user's. */
const OF_THE_MACHINE =
  /TOKEN|SECRET|PASS|KEY|USER|UR[LI]|HOST|PORT|DSN|PROXY|REGISTRY|DATABASE|VERSION|TOOLCHAIN|CACHE|HOME|DIR|FILE|WRAPPER|TELEMETRY|^(?:DB|PG|GH|GITHUB|TURBO|NX|UV|PIP|TOX|AWS)|(?<!PYTHON)PATH/i;
export const OF_THE_TOOLCHAIN =
  /^(?:GOFLAGS|GOEXPERIMENT|CGO_ENABLED|RUST(?:DOC)?FLAGS|NODE_OPTIONS|TZ|PYTHON\w+|PYTEST_ADDOPTS|DJANGO_SETTINGS_MODULE|\w*TAGS)$/;

/** The variables that a check takes along, as they are typed. */
export const passedOn = (variables: Variables): Variables =>
  Object.fromEntries(
    Object.entries(variables)
      .filter(
        ([name, value]) =>
          /^\w+$/.test(name) && !OF_THE_MACHINE.test(name) && isPlain(value) && !/^\/|:\/\//.test(value),
      )
      .map(([name, value]) => [name, /[ *]/.test(value) ? `"${value}"` : value]),
  );
