import type { Catalogue } from '../messages.ts';

export const korean: Catalogue = {
  noCatalogue: '"{language}" 번역이 없어 알림 언어는 {used}입니다',
  more: '그 외 {count}개',

  start: '시작: {goal}',
  doneWhenChecks: '완료 조건: {commands} 통과(검사 {count}개).',
  doneWhenCriteria: '완료 조건: {criteria}',
  sensitive: '민감한 영역을 다루는 작업입니다.',
  inCopy: '작업은 복사본에서 진행되며, 검증을 통과한 뒤에만 원본 파일이 바뀝니다.',

  routeWorker: '진행 방식: 워커가 작업 {count}개를 수행합니다.',
  routeAgent: '진행 방식: 에이전트가 직접 작업합니다.',
  routeOwner: '{owner}의 지침을 따릅니다.',
  routeNoOwner: '이 작업에 맞는 전문 에이전트가 설치되어 있지 않습니다.',
  routeFiles: '변경 예정: {files}.',

  heldEarly: '아직 작업을 시작할 수 없습니다.',
  heldExecution: '작업을 끝까지 수행하지 못했습니다.',
  heldReview: '변경 사항이 리뷰에서 반려되었습니다.',
  heldVerification: '변경 사항이 검증을 통과하지 못했습니다.',

  verified: '완료 및 검증됨',
  done: '완료',
  partial: '일부 완료',
  failed: '미완료',
  blocked: '진행 불가',
  unverified: '변경했으나 검증되지 않음',
  headline: '{outcome}: {goal}',

  changed: '변경한 파일: {files}.',
  changedInCopy: '원본 파일은 그대로입니다. 복사본에서만 변경한 파일: {files}.',
  changedNothing: '변경된 파일이 없습니다.',
  deleted: '{path}(삭제)',
  added: '{path}(신규)',

  checksPassed: '{commands} 통과.',
  checksPassedCounted: '{commands} 통과(테스트 {count}개).',
  checksFailed: '{commands} 실패.',
  checksFailedCounted: '{commands} 실패(테스트 {total}개 중 {count}개).',
  noChecks: '실행한 검사가 없습니다.',
  reviewClean: '리뷰에서 발견된 문제가 없습니다.',
  findingsOpen: '해결되지 않은 문제가 {count}건 있습니다.',
  reviewAccepted: '문제 {count}건은 승인하셨습니다.',
  reviewIncomplete: '리뷰가 완전하지 않습니다.',
  attempts: '총 {count}번 시도했습니다.',

  because: '이유: {why}',
  unproven: '검사로 확인되지 않은 조건: {criteria}',
  nextCommit: '다음 단계: 변경 내용을 확인한 뒤 커밋하세요.',
  nextCheckByHand: '다음 단계: 커밋하기 전에 변경 사항을 직접 확인하세요.',
  nextNameCheck: '다음 단계: 결과를 확인할 명령을 `--check`로 지정해 다시 실행하세요.',
  nextFixCheck: '다음 단계: {command} 실패 원인을 확인한 뒤 다시 시도하세요.',
  nextFixFinding: '다음 단계: 문제를 고치거나 `keelson waive {code}` 명령으로 승인하세요.',
  nextRetry: '다음 단계: 원인을 해결한 뒤 다시 시도하세요.',
  nextFinish: '다음 단계: 완료된 부분을 유지하거나 나머지 작업을 요청하세요.',
};
