// Runs tests on each form of the change, in one copy and within one budget.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Claim, Lab, Selection, TestRun } from '@keelson/contracts/proof';
import { entryAt, fileKind } from '@keelson/workspace';
import { asItWas, probed, unprobed } from './code/rewrite.ts';
import type { Subject } from './code/subjects.ts';

/** The tests as they do on the change itself. A knock-out counts only where it differs from this. */
export interface Control {
  selection: Selection;
  run: TestRun;
  /** The probes that these tests passed. Undefined where probes could not be used. */
  hits?: Set<number>;
}

export interface KnockOut {
  /** `hung`: the tests did not end, long after they had on the change. */
  ending: TestRun['ending'] | 'hung';
  /** Those that passed on the change. */
  failures: string[];
  output: string;
}

/** By path. Undefined stands for no file. */
type Files = Map<string, string | Buffer | undefined>;

const HANG_FACTOR = 3;
const HANG_MS = 2_000;

export class Experiments {
  readonly #claim: Claim;
  readonly #subjects: Subject[];
  #deadline: number;
  #lab?: Lab;
  #build = false;
  /** Some run was cut short or left out, for want of time. */
  ranOutOfTime = false;

  constructor(claim: Claim, subjects: Subject[], deadline: number) {
    this.#claim = claim;
    this.#subjects = subjects;
    this.#deadline = deadline;
  }

  get msLeft(): number {
    return this.#deadline - performance.now();
  }

  /** Undefined when the time is up. */
  async control(selection: Selection): Promise<Control | undefined> {
    if (!this.#lab) {
      // A project's first copy also copies its dependencies, and that says nothing of its tests.
      const left = this.msLeft;
      this.#lab = this.#claim.openLab();
      this.#deadline = performance.now() + left;
    }
    const folder = mkdtempSync(join(dirname(this.#lab.root), 'probes-'));
    const withProbes = this.#each((subject) => probed(subject, folder));
    const hasProbes = this.#subjects.some(({ units }) => units.some(({ probes }) => probes.length > 0));
    let run = await this.#run(withProbes, selection, this.msLeft);
    if (this.#claim.usesBuild && !this.#build && run.ending !== 'timed_out' && readdirSync(folder).length === 0) {
      this.#build = true;
      run = await this.#run(withProbes, selection, this.msLeft);
    }
    const hits = new Set(readdirSync(folder).map(Number));
    // A strict compiler or a linter in the test script may refuse the probes.
    const isRefused = hasProbes && hits.size === 0 && run.ending === 'failed';
    if (isRefused) run = await this.#run(this.#each(unprobed), selection, this.msLeft);
    if (run.ending === 'timed_out') this.ranOutOfTime = true;
    return run.ending === 'timed_out'
      ? undefined
      : { selection, run, hits: hasProbes && !isRefused ? hits : undefined };
  }

  /** Everything but the tests goes back to the base. */
  onOldCode(control: Control): Promise<KnockOut> {
    const { changes, workspace } = this.#claim;
    const files: Files = new Map();
    for (const { path, from = path, before } of changes.filter(({ path }) => fileKind(path) === 'code')) {
      const subject = this.#subjects.find((found) => found.path === path && found.dialect);
      files.set(path, undefined);
      if (before) files.set(from, subject ? asItWas(subject) : workspace.git(['cat-file', 'blob', before]));
    }
    return this.#knockOut(files, control);
  }

  /** `formOf` gives a file's text, or nothing to leave it as the change has it. */
  onForm(control: Control, formOf: (subject: Subject) => string | undefined): Promise<KnockOut> {
    return this.#knockOut(
      this.#each((subject) => formOf(subject) ?? unprobed(subject)),
      control,
    );
  }

  #each(formOf: (subject: Subject) => string): Files {
    return new Map(this.#subjects.filter(({ dialect }) => dialect).map((subject) => [subject.path, formOf(subject)]));
  }

  async #knockOut(files: Files, control: Control): Promise<KnockOut> {
    const patience = control.run.durationMs * HANG_FACTOR + HANG_MS;
    const canWait = patience <= this.msLeft;
    const { ending, failures, output } = await this.#run(files, control.selection, Math.min(patience, this.msLeft));
    if (ending === 'timed_out' && !canWait) this.ranOutOfTime = true;
    if (ending === 'timed_out') return { ending: canWait ? 'hung' : ending, failures: [], output };
    const fresh = failures.filter((name) => !control.run.failures.includes(name));
    const isAsBefore = ending === 'failed' && fresh.length === 0 && control.run.ending === 'failed';
    return { ending: isAsBefore ? 'passed' : ending, failures: fresh, output };
  }

  async #run(files: Files, selection: Selection, timeoutMs: number): Promise<TestRun> {
    const lab = this.#lab;
    if (!lab || timeoutMs <= 0) return { ending: 'timed_out', failures: [], output: '', durationMs: 0, whole: false };
    const kept: Files = new Map();
    for (const path of files.keys()) {
      const found = entryAt(join(lab.root, path));
      // Writing to a link could reach the user's files, and a folder is a submodule.
      if (found && !found.isFile()) files.delete(path);
      else kept.set(path, found && readFileSync(join(lab.root, path)));
    }
    put(lab.root, files);
    try {
      return await lab.run(selection, { timeoutMs, build: this.#build });
    } finally {
      put(lab.root, kept);
    }
  }
}

function put(root: string, files: Files): void {
  for (const [path, content] of files) {
    const file = join(root, path);
    if (content === undefined) rmSync(file, { force: true });
    else {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
  }
}
