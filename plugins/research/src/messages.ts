import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('research', {
  offerResearch:
    'Keelson: if a choice here rests on outside facts, `keelson research status` shows how to get them verified. Skip it for a simple answer or fix.',
  offerDecision:
    'Keelson: if this decision rests on remote PR, issue or release state, read that afresh; `keelson research status` shows how to cross-validate it. Otherwise skip this.',
  demandResearch:
    'Keelson: this project requires verified sources for outside facts, before any edit or answer. Run `keelson research status` for the steps.',
  demandDecision:
    'Keelson: this project requires that the decision is cross-validated before you answer. Run `keelson research status` for the steps.',
  demandFacts: 'No file may change until these outside facts are verified: {facts}',
  offerFacts: 'The user will be told if these outside facts stay unverified: {facts}',
  factsUnchecked: 'The work rests on outside facts that were not verified: {facts}',
  duty: 'When Keelson says that outside facts matter, verify them before you edit or answer. It then says how.',
  statusHidden:
    'Keelson cannot tell whether that page loaded, so it is no source yet. Use a fetch tool, or `curl -fsSL -o FILE URL` and then read the file.',
  hintNoRetrieval:
    'Keelson found no tool here that can search or open a page. If you need outside facts, do not guess: run `keelson research blocked "WHY"`.',
  planForm:
    'To research, pipe YAML or JSON to `keelson research plan`, with three or more angles on different aspects:\n  question: ...\n  decisionUse: what the answer decides\n  searchAngles:\n    - angle: ...\n      keywords: [...]\n      expectedCoverage: ...\n  keySources: [URL or file]',
  claimsForm:
    'Pipe all claims to `keelson research claims`. Each needs two sources that you opened:\n  claims:\n    - claim: ...\n      sources: [URL, file or command]\n      angle: 1\n      falsification: what you looked for that would disprove it\n      impact:\n        on: owner, route, scope, risk, acceptance, blocker or rejected_path\n        change: ...\nOptional: `counterevidence` (a list of source, says, resolution), and `inference: true`.',
  decisionForm:
    'For a decision, read the present state, then pipe this to `keelson research validate`:\n  kind: pr, issue or release\n  recommendation: ...\n  state:\n    - source: gh pr view 12\n      says: ...\n  claims:\n    - claim: ...\n      sources: [two that you opened]\n      falsification: what you looked for that would disprove it\n  riskLanes: [one or two of runtime_compatibility, execution_state, review_closure, localization]\n  nextAction: ...',

  noSession: 'Research needs an agent session, whose hooks see what is read. Run `keelson init`, then ask the agent.',
  planRefused: 'The research plan was refused. {problems}',
  fewAngles: 'It has {count|# search angle|# search angles}, and needs three.',
  rephrased: 'Angle {number} rephrases angle {earlier}: replace it with another aspect of the question.',
  planned: 'The research plan is recorded. Now open the strongest sources: a search result does not count.',
  planFirst: 'There is no research plan yet. Run `keelson research status` for its form.',
  noSuchAngle: 'The claim "{claim}" names an angle that the plan lacks. Use a number from 1 to {count}.',
  enough: 'The evidence is sufficient. In your answer, mark each claim that is not verified.',
  notEnough:
    'A choice rests on a claim that is not verified. Open more sources and send all claims again, or tell the user that it is unverified.',
  noImpact:
    'No claim says what it changes. Give `impact` to those that the decision rests on, and send all claims again.',
  none: 'The latest run has no research.',

  not_opened: '`{source}` was not seen being opened, so it does not count.',
  snippet: '`{source}` is a search, which shows only snippets, so it does not count.',
  own_work: '`{source}` was changed by this run, so it does not count.',
  singleSource: 'It has a single source, and needs a second.',
  noSource: 'It has no source.',
  inferred: 'It is a conclusion that no source states.',
  contradicted: '`{source}` says otherwise: {says}',
  supported: 'The agent opened {count|# source|# sources} for it.',
  withSources: '{why} Read: {sources}',
  claim_verified: 'Verified: {claim}',
  claim_unverified: 'Unverified: {claim}',
  claim_contradicted: 'Contradicted: {claim}',
  claim_inference: 'Inferred: {claim}',
  decides: 'It decides: {use}',
  follows: 'So: {change}',
  unfounded: 'This rests on a claim that is not verified: {change}',
  noClaims: 'Keelson: research was planned, but no claim was checked against a source.',

  noRetrieval: 'No tool in this session can search the web or open a page.',
  blocked: 'Research is blocked, and needs sources from the user (user_fallback): {why}',
  askUser:
    'Do not guess. Ask the user to allow a fetch tool, or to save the sources as files, which you then name in `keySources`.',
  owesEvidence: 'This request depends on outside facts, and its research is not sufficient yet.',
  owesDecision: 'This decision has not been cross-validated.',
  repairResearch:
    'Run `keelson research status` and do the step that it shows. If sources cannot be reached, run `keelson research blocked "WHY"`.',
  repairDecision:
    'Read the sources afresh, each in a call of its own, then run `keelson research validate` (`keelson research status` shows its form). If they cannot be reached, run `keelson research blocked "WHY"`.',

  staleOld: '`{source}` is stale: it was read {count|# minute|# minutes} ago.',
  stalePushed: '`{source}` is stale: this run changed the remote after reading it.',
  staleTurn: "`{source}` is stale: it was read before the user's latest message.",
  staleFile: '`{source}` is stale: it has changed since it was read.',
  claimFails: 'The claim "{claim}" is not established. {why}',
  noCountercheck:
    'Nothing was tried against the claim "{claim}". Look for what would disprove it, and say so in `falsification`.',
  onlyInference: 'Every claim is an inference. At least one must come from sources.',
  tooManyLanes: 'It names {count} risk lanes. Keep the primary one, and at most one more.',
  decisionFailed: 'The decision fails cross-validation. {why}',
  decisionHolds: 'Cross-validated: {recommendation}',
  decisionFalls: 'Failed cross-validation: {recommendation}',
  nextAction: 'Next: {nextAction} (main risk: {lane})',
  readAt: 'From `{source}`, read at {time}.',
  replay: 'Replay: `{command}`',
  researchTitle: 'Research',
  decisionTitle: 'Decision',
});
