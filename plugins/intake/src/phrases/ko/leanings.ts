import { anyOf, type Leanings } from '../phrasebook.ts';
import { PACKAGE, PLATFORM, RUNTIME } from '../terms.ts';

export const LEANINGS: Leanings = {
  unless: anyOf`버튼|아이콘|이미지|색|레이아웃|스크롤|애니메이션|빈\s?화면|중복|정렬|경고|리팩|캐시|nan|undefined`,
  pairs: [
    ['auth', anyOf`만\s|외에는|빼고`, anyOf`자기|본인|(?:볼|수정할|삭제할|승인할)\s?수`],
    ['auth', anyOf`토큰|키|계정|쿠키`, anyOf`없이도|없어도|만료[돼되됐]`],
    ['auth', anyOf`[번회]\s?(?:이상\s?)?(?:틀리|실패)|모든\s?기기|역할`, anyOf`잠[가그금]|차단|끊|별로|부여`],
    [
      'security',
      anyOf`입력|파라미터|파일\s?(?:명|이름)|경로|html|sql|업로드`,
      anyOf`그대로\s?(?:렌더|출력|넣|실행|붙)|이스케이프|위험|안전|서버\s?파일|문자열.{0,3}(?:연결|이어)`,
    ],
    ['security', anyOf`강제|만\s?허용|거부|차단`, anyOf`443|http|\bip\b|오리진|도메인|해외`],
    ['secrets', anyOf`(?:db|smtp|디비)\s?계정|키[가를는\s]|토큰`, anyOf`환경\s?변수|다\s?보[여이]|소스에|코드에\s`],
    ['dependencies', anyOf`${PACKAGE}|라이브러리|플러그인|프레임워크`, anyOf`버전|붙여|골라|에서\s?¤`],
    ['release', anyOf`(?:새|패치|정식|베타|다음|수정)\s?버전`, anyOf`내[줘자보]|서버에|올[려리]|찍`],
    ['ci', anyOf`빌드|gitlab|깃랩|github|\bpr\b|매일\s?밤`, anyOf`실패하게|실패시|잡[을이]|자동|테스트.{0,3}돌`],
    ['hooks', anyOf`커밋|푸시`, anyOf`안\s?되게|못\s?하게|막[아히]`],
    ['runtime', anyOf`(?:\b${RUNTIME}|노드|파이썬|자바)[\s:]*v?\d|dockerfile`, anyOf`쓰|사용|최신|버전|바[꿔꾸]`],
    ['cross-platform', anyOf`\b${PLATFORM}|윈도우|리눅스|운영체제`, anyOf`에서[만도]|마다|둘\s?다`],
    ['governance', anyOf`감사|규칙|정책`, anyOf`누가|에이전트|claude|머지`],
  ],
};
