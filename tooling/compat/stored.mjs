// A project as a release left it, with what that release read back from it.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';

export const STORED = fileURLToPath(new URL('stored', import.meta.url));

/** Caches may be rebuilt, and git's samples are not ours. */
const LEFT_OUT = /^\.keelson\/cache\/|^\.git\/(hooks|logs|info|description)/;

/** The facts that the stored files hold, as commands give them. */
export function readBack({ json, project }) {
  const runs = readdirSync(join(project, '.keelson/state/default/runs')).filter((id) => /^\d/.test(id));
  const pick = (value, ...keys) => Object.fromEntries(keys.map((key) => [key, value?.[key] ?? value?.error]));
  const ofRun = (id) => {
    const { verdict, request, stages, packets, findings, evidence } = json(['status', id]);
    return {
      ...{ id, verdict, request, evidence },
      stages: stages.map((stage) => pick(stage, 'name', 'status')),
      packets: packets.map((packet) => pick(packet, 'type', 'origin')),
      findings: findings.map((finding) => pick(finding, 'code', 'file')),
      log: pick(json(['log', id, '--verify']), 'ok', 'entries'),
    };
  };
  const facts = {
    runs: runs.sort().map(ofRun),
    memories: ['cents', '金额', 'forgotten'].map((word) =>
      json(['recall', word]).hits.map((hit) => pick(hit, 'id', 'text')),
    ),
    receipt: pick(
      json(['receipt', 'verify', 'receipt.json', '--key', 'signer.pem', '--commit', 'HEAD']),
      'ok',
      'problems',
    ),
    plan: existsSync(join(project, '.keelson/prd.yml')) ? json(['prd', 'list']).items.map(({ id }) => id) : [],
    scars: json(['scar', 'list']).scars.map((scar) => pick(scar, 'id', 'status', 'failurePattern', 'test')),
    mutables: json(['mutable', 'list']).mutables.map((mutable) => pick(mutable, 'id', 'claim', 'status')),
    accepted: json(['check', '--no-verify']).findings.flatMap(({ code, accepted }) => (accepted ? code : [])),
  };
  return JSON.parse(JSON.stringify(facts));
}

export function store(name, visited) {
  const paths = readdirSync(visited.project, { recursive: true }).map((path) => path.replaceAll(sep, '/'));
  const files = paths
    .filter((path) => !LEFT_OUT.test(path) && statSync(join(visited.project, path)).isFile())
    .map((path) => [path, readFileSync(join(visited.project, path), 'latin1')]);
  const archive = { v: 1, files: Object.fromEntries(files), facts: readBack(visited) };
  writeFileSync(join(STORED, `${name}.json.gz`), gzipSync(JSON.stringify(archive), { level: 9 }));
}

/** Lays the files out in `project`, and returns the facts. */
export function restore(file, project) {
  const { files, facts } = JSON.parse(gunzipSync(readFileSync(join(STORED, file))).toString());
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), bytes, 'latin1');
  }
  return facts;
}
