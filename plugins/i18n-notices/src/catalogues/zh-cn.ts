import type { Catalogue } from '../messages.ts';

export const simplifiedChinese: Catalogue = {
  noCatalogue: '没有“{language}”的翻译，通知将使用 {used}',
  more: '另外 {count} 项',

  start: '开始：{goal}',
  doneWhenChecks: '完成标准：{commands} 通过（共 {count} 项检查）。',
  doneWhenCriteria: '完成标准：{criteria}',
  sensitive: '本次改动涉及敏感区域。',
  inCopy: '工作在副本中进行，验证通过后才会改动你的文件。',

  routeWorker: '方案：交给执行程序，共 {count} 项任务。',
  routeAgent: '方案：由智能体自己完成。',
  routeOwner: '按 {owner} 的工作说明执行。',
  routeNoOwner: '已安装的专用智能体都不适合这项工作。',
  routeFiles: '计划修改：{files}。',

  heldEarly: '暂时无法开始。',
  heldExecution: '执行未能完成。',
  heldReview: '改动未通过审查。',
  heldVerification: '改动未通过验证。',

  verified: '已完成并通过验证',
  done: '已完成',
  partial: '部分完成',
  failed: '未完成',
  blocked: '受阻',
  unverified: '已修改，但未经验证',
  headline: '{outcome}：{goal}',

  changed: '已修改 {files}。',
  changedInCopy: '你的文件保持原样：{files} 只在副本中被修改。',
  changedNothing: '没有文件被修改。',
  deleted: '{path}（已删除）',
  added: '{path}（新增）',

  checksPassed: '{commands} 已通过。',
  checksPassedCounted: '{commands} 已通过（{count} 个测试）。',
  checksFailed: '{commands} 未通过。',
  checksFailedCounted: '{commands} 未通过（{total} 个测试中有 {count} 个失败）。',
  noChecks: '没有运行任何检查。',
  reviewClean: '审查未发现问题。',
  findingsOpen: '有 {count} 个问题尚未处理。',
  reviewAccepted: '你已接受 {count} 个问题。',
  reviewIncomplete: '审查不完整。',
  attempts: '共尝试 {count} 次。',

  because: '原因：{why}',
  unproven: '没有检查覆盖：{criteria}',
  nextCommit: '下一步：查看改动，然后提交。',
  nextCheckByHand: '下一步：提交前请亲自确认改动。',
  nextNameCheck: '下一步：用 `--check` 指定能验证结果的命令，再运行一次。',
  nextFixCheck: '下一步：查明 {command} 失败的原因，然后重试。',
  nextFixFinding: '下一步：修正该问题，或用 `keelson waive {code}` 接受它。',
  nextRetry: '下一步：解决该问题后重试。',
  nextFinish: '下一步：保留已完成的部分，或要求继续完成其余部分。',
};
