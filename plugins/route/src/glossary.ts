/** Software terms, so that a Chinese task finds an English description. */
const CHINESE = `修复 fix|修一下 fix|调试 debug|崩溃 crash|报错 error|错误 error|异常 exception|失败 fail|排查 troubleshoot|故障 incident
实现 implement|添加 add|新增 add|增加 add|功能 feature|重构 refactor|重命名 rename|简化 simplify|重复 duplicate|迁移 migration
测试 test|单元 unit|集成 integration|端到端 e2e|覆盖率 coverage|文档 documentation|注释 comment|错别字 typo|教程 tutorial
更新日志 changelog|审查 review|评审 review|审计 audit|代码 code|架构 architecture|设计 design|性能 performance|优化 optimize
缓存 cache|内存 memory|并发 concurrency|异步 async|数据库 database|查询 query|索引 index|数据 data|管道 pipeline
流水线 pipeline|前端 frontend|后端 backend|接口 api|组件 component|界面 ui|页面 page|样式 css|响应式 responsive
无障碍 accessibility|移动端 mobile|安卓 android|微服务 microservices|消息队列 queue|安全 security|漏洞 vulnerability
威胁 threat|认证 authentication|鉴权 authorization|登录 login|权限 permission|密钥 secrets|加密 encryption|合规 compliance
依赖 dependency|升级 upgrade|发布 release|部署 deployment|构建 build|打包 packaging|持续集成 ci|容器 container|集群 cluster
云 cloud|基础设施 infrastructure|网络 network|监控 monitoring|告警 alert|日志 log|追踪 tracing|成本 cost|脚本 script
支付 payment|订阅 subscription|机器学习 machine learning|模型 model|训练 training|提示词 prompt|向量 vector|搜索 search
检索 retrieval|分析 analysis|报表 report|图表 chart|仪表盘 dashboard|翻译 translation|国际化 i18n|游戏 game|区块链 blockchain
智能合约 smart contract|嵌入式 embedded|营销 marketing|分支 branch|提交 commit|合并 merge|配置 configuration`;

/** The text, followed by the English for each term in it. */
export function withEnglish(text: string): string {
  if (!/[\u4e00-\u9fff]/.test(text)) return text;
  const english = CHINESE.split(/[|\n]/).flatMap((pair) => {
    const [term = '', ...words] = pair.split(' ');
    return text.includes(term) ? words : [];
  });
  return `${text} ${english.join(' ')}`;
}
