import type { Catalogue } from '../messages.ts';

export const japanese: Catalogue = {
  noCatalogue: '「{language}」の翻訳がないため、通知は {used} で表示します',
  more: 'ほか {count} 件',

  start: '開始：{goal}',
  doneWhenChecks: '完了条件：{commands} が成功すること（チェック {count} 件）。',
  doneWhenCriteria: '完了条件：{criteria}',
  sensitive: '慎重な扱いが必要な箇所に関わる作業です。',
  inCopy: '作業はコピー上で行います。お手元のファイルは検証に通ってから変更されます。',

  routeWorker: '進め方：ワーカーが {count} 件のタスクを実行します。',
  routeAgent: '進め方：エージェント自身が作業します。',
  routeOwner: '{owner} の指示書に従います。',
  routeNoOwner: 'この作業に合う専門エージェントはインストールされていません。',
  routeFiles: '変更予定：{files}。',

  heldEarly: 'まだ作業を開始できません。',
  heldExecution: '作業を最後まで実行できませんでした。',
  heldReview: '変更はレビューで差し戻されました。',
  heldVerification: '変更は検証に通りませんでした。',

  verified: '完了（検証済み）',
  done: '完了',
  partial: '一部完了',
  failed: '未完了',
  blocked: '続行不可',
  unverified: '変更あり（未検証）',
  headline: '{outcome}：{goal}',

  changed: '{files} を変更しました。',
  changedInCopy: 'お手元のファイルは元のままです。{files} はコピー上でのみ変更されました。',
  changedNothing: '変更されたファイルはありません。',
  deleted: '{path}（削除）',
  added: '{path}（新規）',

  checksPassed: '{commands} は成功しました。',
  checksPassedCounted: '{commands} は成功しました（テスト {count} 件）。',
  checksFailed: '{commands} は失敗しました。',
  checksFailedCounted: '{commands} は失敗しました（テスト {total} 件中 {count} 件）。',
  noChecks: 'チェックは実行されていません。',
  reviewClean: 'レビューでの指摘はありません。',
  findingsOpen: '未対応の指摘が {count} 件あります。',
  reviewAccepted: '{count} 件の指摘は承認済みです。',
  reviewIncomplete: 'レビューは完全には行えませんでした。',
  attempts: '試行回数は {count} 回です。',

  because: '理由：{why}',
  unproven: 'チェックで確認できていない条件：{criteria}',
  nextCommit: '次の手順：差分を確認してコミットしてください。',
  nextCheckByHand: '次の手順：コミットの前にご自身で変更を確認してください。',
  nextNameCheck: '次の手順：結果を確認できるコマンドを `--check` で指定して再実行してください。',
  nextFixCheck: '次の手順：{command} が失敗する原因を調べてから再実行してください。',
  nextFixFinding: '次の手順：修正するか、`keelson waive {code}` で承認してください。',
  nextRetry: '次の手順：原因を解消してから再実行してください。',
  nextFinish: '次の手順：完了した部分を残すか、残りの作業を依頼してください。',
};
