// Whether Thinking has anything for the workflow. It runs at every prompt, so it reads only the state and a few words.

import { TaskClassification } from '@keelson/contracts/intake';
import { latestRollback } from '@keelson/contracts/rollback';
import { PlanPacket } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import { recordsIn } from './records.ts';

export interface Concerns {
  /** Guesses, which the code behind each looks at more closely. */
  strategy: boolean;
  cleanup: boolean;
  manySided: boolean;
  undo: boolean;
  stalled: boolean;
}

const BUILDS =
  /\b(?:build|create|implement|develop|add|make|write|need|want)\b|开发|搭建?|实现|[做写加]|构建|创建|新增|作[っる成]|実装|만들|구현/i;
const WHOLE_STACK = /full.?stack|全栈|前后端|フルスタック|풀스택/i;
const TIERS = [
  /\b(?:front.?end|ui|pages?|screens?|forms?|dashboard|react|vue|svelte)\b|前端|页面|界面|画面|フロント|프론트|화면/i,
  /\b(?:back.?end|apis?|endpoints?|server|express|django|fastapi|rails)\b|后端|接口|服务端|バックエンド|백엔드|서버/i,
  /\b(?:database|db|schema|migrations?|postgres\w*|mysql|sqlite|mongo\w*)\b|数据[库表]|データベース|데이터베이스/i,
];
const UNDO = /^.{0,24}?(?:\b(?:undo|revert|roll)|撤销|撤回|回滚|还原|元に戻|되돌)/i;

/** Turns with no change, after which unfinished work is brought up. */
export const STALLED_TURNS = 3;

/** "Make the page call the API" names two tiers and is a small fix, so it takes all three. */
const isManySided = (text: string): boolean =>
  BUILDS.test(text) && (WHOLE_STACK.test(text) || TIERS.every((tier) => tier.test(text)));

export function concernsOf(run: RunView): Concerns | undefined {
  const { turn, touched = [], previous } = run.state;
  const { path, strategy = false, cleanup = false, forced } = run.packet(TaskClassification) ?? {};
  const { watching } = recordsIn(run);
  const works = path !== undefined && path !== 'fast_path';
  const concerns = {
    strategy: strategy && !works,
    cleanup,
    manySided: works && isManySided(turn.prompt),
    undo: works && (touched.length > 0 || previous !== undefined) && UNDO.test(turn.prompt),
    stalled: touched.length > 0 && touched.every((file) => file.turn <= turn.number - STALLED_TURNS),
  };
  const matters =
    watching || latestRollback(run.state) || forced || run.packet(PlanPacket) || Object.values(concerns).includes(true);
  return matters ? concerns : undefined;
}
