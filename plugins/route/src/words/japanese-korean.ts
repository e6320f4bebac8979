// The commonest software terms only. The format is that of the Chinese glossary.

export const JAPANESE = `バグ/不具合 bug|デバッグ debug|クラッシュ/落ちる crash|エラー error|例外 exception|障害 incident|実装 implement|追加 add
機能 feature|リファクタ refactor|移行 migration|依存 dependency|アップグレード upgrade|テスト test|単体 unit|カバレッジ coverage
ドキュメント/文書 documentation|チュートリアル tutorial|レビュー review|監査 audit|設計 design|アーキテクチャ architecture
パフォーマンス performance|最適化 optimize|遅い slow|高速化 speed|キャッシュ cache|メモリ memory|非同期 async|データベース database
クエリ query|インデックス index|スキーマ schema|フロントエンド frontend|バックエンド backend|コンポーネント component|画面 ui
レスポンシブ responsive|アクセシビリティ accessibility|モバイル/スマホ mobile|セキュリティ security|脆弱性 vulnerability|認証 authentication
ログイン login|権限 permission|暗号 encryption|デプロイ deployment|リリース release|ビルド build|コンテナ container|クラウド cloud
インフラ infrastructure|ネットワーク network|監視 monitoring|アラート alert|ログ log|コスト cost|決済 payment|機械学習 machine learning
プロンプト prompt|検索 search|マイクロサービス microservices|パイプライン pipeline|翻訳 translation`;

export const KOREAN = `수정/고쳐 fix|버그 bug|디버그/디버깅 debug|크래시 crash|오류/에러 error|예외 exception|장애 incident|구현 implement|추가 add
기능 feature|리팩터/리팩토 refactor|마이그레이션 migration|의존성 dependency|업그레이드 upgrade|테스트 test|단위 unit|커버리지 coverage
문서 documentation|튜토리얼 tutorial|리뷰/검토 review|설계 design|아키텍처 architecture|성능 performance|최적화 optimize|느려/느린/느립 slow
캐시 cache|메모리 memory|비동기 async|데이터베이스 database|쿼리 query|인덱스 index|스키마 schema|프론트엔드 frontend|백엔드 backend
컴포넌트 component|화면 ui|반응형 responsive|접근성 accessibility|모바일 mobile|보안 security|취약점 vulnerability|인증 authentication
로그인 login|권한 permission|암호화 encryption|배포 deployment|릴리스 release|빌드 build|컨테이너 container|클라우드 cloud|인프라 infrastructure
네트워크 network|모니터링 monitoring|알림 alert|로그 log|비용 cost|결제 payment|머신러닝 machine learning|프롬프트 prompt|검색 search
마이크로서비스 microservices|파이프라인 pipeline|번역 translation`;
