/** Each line is one aspect of a question, in the words that people swap for each other. */
export const ASPECTS = `
performance fast faster speed quick quickly slow latency throughput benchmark perf efficient 性能 速度 高速 성능 속도
price pricing cost expensive cheap fee billing charge pay 价格 费用 成本 価格 料金 費用 가격 비용 요금
security secure safe safety vulnerability vulnerable cve exploit advisory 安全 漏洞 脆弱性 セキュリティ 보안 취약점
licence license licensing legal copyright 许可 授权 ライセンス 라이선스
maintenance maintained maintain maintainer active activity abandoned alive 维护 保守 유지보수
compatibility compatible support supported interoperability 兼容 支持 互換 対応 호환 지원
migration migrate upgrade upgrading move moving switch switching 迁移 升级 移行 마이그레이션
alternative competitor rival substitute replacement 替代 竞品 代替 대안
popularity popular adoption adopted download widely usage 流行 人気 인기
limit limitation quota cap maximum max ceiling throttle throttling 限制 上限 制限 제한
install installation installing setup configure configuration 安装 配置 設定 설치
reliability reliable stable stability uptime outage downtime 稳定 可靠 安定 안정성
size footprint weight heavy large big small 体积 大小 サイズ 크기
documentation docs manual guide tutorial 文档 ドキュメント 문서
latest newest recent 最新 최신
deprecation deprecated sunset retired eol obsolete 弃用 废弃 廃止`;

/** Words that any angle may use. */
export const FILLER =
  'about overview information detail whether compare comparison typical general available known level';
