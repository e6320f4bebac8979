// What speaks for each lane: words of a request in English, Chinese, Japanese or Korean, and the paths of a plan.
import type { BUSINESS_LANES } from '@keelson/contracts/workflow';

export type Lane = (typeof BUSINESS_LANES)[number];

interface Signs {
  words: RegExp;
  paths?: RegExp;
  /** Those of these lanes that are chosen come first. */
  after: Lane[];
  /** Its facts come from outside the project. */
  outside?: true;
}

export const WHOLE_STACK = /full.?stack|全栈|前后端|フルスタック|풀스택/i;
export const STACK: Lane[] = ['database', 'backend', 'frontend'];
const BUILT: Lane[] = ['backend', 'integration', 'frontend'];

export const UNIVERSE: Record<Lane, Signs> = {
  product: {
    words:
      /\b(?:mvp|prd|user stor(?:y|ies)|product (?:requirements?|spec|scope|manager))\b|需求(?:文档|分析)|产品(?:需求|方案)|用户故事|要件定義|요구 ?사항/i,
    after: [],
  },
  research: { words: /\b(?:research|competitors?|survey)\b|调研|竞品|調査|조사/i, after: ['product'], outside: true },
  content: {
    words:
      /\b(?:copywriting|(?:marketing|page|ui) copy|documentation|docs|user guide|translations?|i18n|seo)\b|文案|文档|翻译|多语言|ドキュメント|翻訳|문서|번역/i,
    paths: /(^|\/)(docs?|content|locales?|i18n)\//,
    after: ['product'],
  },
  ux: {
    words:
      /\b(?:ux|user (?:flows?|journeys?|experience)|onboarding|wireframes?|usability)\b|用户体验|交互|用户流程|原型图|使いやす|사용자 경험/i,
    after: ['product', 'research'],
  },
  ui: {
    words:
      /\b(?:ui|css|styling|themes?|dark mode|responsive|design system|tailwind|visual design)\b|界面|样式|主题|暗色|深色|响应式|デザイン|디자인/i,
    paths: /\.(css|s[ac]ss|less)$/,
    after: ['ux'],
  },
  database: {
    words:
      /\b(?:databases?|db|sql|migrations?|postgres\w*|mysql|sqlite|mongo\w*|prisma|redis)\b|数据[库表]|表结构|建表|データベース|데이터베이스/i,
    paths: /\.(sql|prisma)$|(^|\/)(db|database|migrations?)(\/|\.\w+$)/,
    after: ['product'],
  },
  backend: {
    words:
      /\b(?:back.?end|apis?|endpoints?|server|graphql|express|django|fastapi|flask|rails)\b|前?后端|接口|服务端|バックエンド|백엔드|서버/i,
    paths: /(^|\/)(api|backend|server|controllers|handlers)(\/|\.\w+$)/,
    after: ['database'],
  },
  integration: {
    words:
      /\b(?:integrat(?:e|ion)s?(?! tests?)|webhooks?|third.party|stripe|paypal|twilio|slack|sendgrid)\b|对接|第三方|接入|微信支付|支付宝|連携|연동/i,
    paths: /(^|\/)(integrations?|webhooks?)(\/|\.\w+$)/,
    after: ['backend'],
    outside: true,
  },
  frontend: {
    words:
      /\b(?:front.?end|pages?|screens?|forms?|dashboard|react|vue|svelte|angular|next\.js)\b|前后?端|页面|网页|表单|画面|フロント|프론트|화면/i,
    paths: /\.([jt]sx|vue|svelte|html)$|(^|\/)(frontend|components|pages)\//,
    after: ['ui', 'content', 'backend'],
  },
  motion: {
    words: /\b(?:animat(?:ed?|ions?)|motion|parallax|(?:page|css) transitions?)\b|动画|动效|アニメーション|애니메이션/i,
    after: ['frontend'],
  },
  security: {
    words:
      /\b(?:security|auth(?:entication|ori[sz]ation)?|log.?in|sign.?(?:in|up)|passwords?|permissions?|oauth|jwt|payments?)\b|安全|登录|注册|权限|鉴权|支付|認証|ログイン|인증|로그인/i,
    paths: /(^|\/)(auth[nz]?|security|oauth2?|jwt|rbac)(\/|\.\w+$)/,
    after: BUILT,
    outside: true,
  },
  accessibility: {
    words:
      /\b(?:accessib(?:le|ility)|a11y|wcag|aria|screen readers?|keyboard navigation)\b|无障碍|可访问性|アクセシビリティ|접근성/i,
    after: ['frontend'],
  },
  browser_qa: {
    words:
      /\b(?:e2e|end.to.end tests?|playwright|cypress|selenium|(?:cross.)?browser test\w*)\b|端到端测试|浏览器测试|ブラウザテスト|브라우저 테스트/i,
    paths: /(^|\/)(e2e|cypress|playwright)(\/|\.)/,
    after: ['frontend', 'motion', 'accessibility'],
  },
  performance: {
    words:
      /\b(?:performance|latency|throughput|caching|load test\w*|benchmarks?|scalab\w+)\b|性能|延迟|缓存|高并发|压测|パフォーマンス|성능/i,
    paths: /(^|\/)bench(marks?)?\//,
    after: BUILT,
  },
  release: {
    words:
      /\b(?:releas(?:e|ing)|deploy\w*|docker\w*|kubernetes|ci\/cd|go live)\b|发版|部署|上线|デプロイ|リリース|배포/i,
    paths: /^\.github\/workflows\/|(^|\/)(dockerfile|(docker-)?compose\.ya?ml)$/,
    after: [...BUILT, 'security', 'browser_qa', 'performance'],
    outside: true,
  },
  feedback: {
    words:
      /\b(?:analytics|telemetry|user feedback|a\/b test\w*|monitoring)\b|埋点|用户反馈|监控|フィードバック|피드백/i,
    after: ['release'],
  },
  evolution: {
    words: /\b(?:retrospective|post.?mortem|lessons learned)\b|复盘|经验沉淀|振り返り|회고/i,
    paths: /(^|\/)(agents|claude|skill)\.md$/,
    after: ['feedback'],
  },
};
