import { wordSet } from '../phrasebook.ts';

/** At the start of a clause these are hardly ever anything but an order to change something. */
export const CHANGE_VERBS = wordSet(`
  add adapt adjust align allow amend append apply attach automate backfill backport bring bump centralise centralize clean
  collapse combine configure connect consolidate convert correct create debounce decouple decrease dedupe deduplicate define
  delete deprecate disable downgrade eliminate embed enable encrypt enforce enlarge ensure expand expire expose extend extract
  finish fix flatten forbid generate harden hide implement improve include increase inject insert integrate introduce
  invalidate localise localize lower make memoize migrate modernise modernize modify move normalise normalize optimise optimize
  paginate parallelize persist polish populate prepare prevent protect prune publish purge put raise redesign redo reduce
  refactor reformat regenerate reimplement remove rename reorder reorganise reorganize repair rephrase replace require resize
  resolve restore restrict restructure revert revoke reword rework rewrite rotate sanitise sanitize scaffold scrub shorten
  shrink simplify solve squash standardise standardize strip swap tidy tighten translate trim truncate tweak undo unify
  uninstall widen wipe write`);

/** These are nouns as often, so what follows them counts. */
export const NOUNISH_VERBS = wordSet(`
  address block break build bundle cache cap center centre change clear close code commit complete copy cover cut debug deploy
  display document draft drop edit escape export fill filter flip force format gate get give grant group guard handle hash
  highlight hook host import inline install keep kill let limit lock log mark mask merge mock open package patch pin port
  pull push rebase redirect register reject release render reset retry return rip roll rollback round save scale secure seed send
  set setup ship sign skip sort speed split start stop store stub style support switch sync tag take throttle throw toggle track
  turn update upgrade use validate wire wrap`);

export const READ_VERBS = wordSet(`
  advise analyse analyze assess audit benchmark brainstorm browse cat check clarify compare confirm contrast count critique
  describe detail determine diagnose diff discuss double-check elaborate eli5 enumerate estimate evaluate examine explain
  explore find grep guess identify illustrate inspect interpret investigate know learn list locate look measure name outline
  print profile propose quote rank rate re-run read recap recheck recommend remind report rerun research review run scan
  search see show skim study suggest summarise summarize survey teach tell think tldr trace understand verify view walk weigh`);
