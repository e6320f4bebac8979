/** Simplified Chinese terms, each followed by its English. `/` parts terms that mean the same. */
export const CHINESE = `修复/修一下/修好/修正 fix|调试/除错 debug|崩溃/闪退 crash|报错/错误/出错 error|异常 exception|失败 fail|缺陷 bug
排查/排障/定位 troubleshoot|故障/事故 incident|宕机/挂了/停机 outage downtime|根因/根本原因 root cause|堆栈 stack trace|复现/重现 reproduce
卡死/卡住 hang|死锁 deadlock|竞态/竞争条件 race condition|泄漏/泄露 leak|空指针 null pointer|超时 timeout|重试 retry|熔断 circuit breaker
降级 fallback|容错 fault tolerant|错误处理/异常处理 error handling|复盘/事后分析 postmortem|值班 oncall|交接 handoff|应急/响应流程 incident response
运维手册/操作手册/预案 runbook|实现 implement|添加/新增/增加 add|功能/特性 feature|开发 development|重构 refactor|重命名/改名 rename|简化 simplify
重复 duplicate|清理/整理 cleanup|拆分/拆成/拆解 split decompose|技术债 technical debt|遗留/老旧/旧系统/老项目/老代码 legacy|现代化 modernize
迁移 migration|升级 upgrade|过时/过期 outdated|依赖 dependency|第三方 third party|包管理 package manager|许可证 license|脚手架 scaffold
模板 template|测试/用例 test|单元测试/单测 unit test|集成 integration|端到端 e2e|覆盖率 coverage|测试驱动 tdd|不稳定/偶发 flaky|模拟 mock
压测/压力测试/负载测试 load test|自动化/自动 automation|回归 regression|验收 acceptance|质量 quality|验证/校验 validation|文档 documentation
注释 comment|错别字/拼写 typo|教程/入门 tutorial|新手/初学者 beginner|新人/入职 onboarding|指南 guide|解释/讲解 explain|说明书 manual
更新日志/变更日志/发布说明 changelog|决策 decision|记录 record|需求 requirement|规范 standard specification|审查/评审/审核/走查 review|审计 audit
检查 check|扫描 scan|静态分析 static analysis|代码风格 code style|格式化 formatting|代码 code|架构 architecture|设计 design|模式 pattern
领域驱动 domain driven|单体 monolith|微服务 microservices|分布式 distributed|事务 transaction|补偿 compensation|事件溯源 event sourcing
事件 event|读写分离 cqrs replica|消息队列 message queue|队列 queue|后台任务/异步任务 background job|定时/调度 schedule|工作流 workflow
编排 orchestration|性能 performance|优化/调优 optimize|慢 slow|卡顿 lag|提速/加速/加快 speed|延迟 latency|瓶颈 bottleneck|吞吐 throughput
扩容/伸缩/扩展性 scalability|缓存 cache|内存 memory|并发 concurrency|并行 parallel|异步 async|线程 thread|协程 coroutine|类型 type|泛型 generic
数据库 database|查询 query|索引 index|表结构/建表/数据表 schema table|字段 column|建模 modeling|备份 backup|恢复 recovery|主从/副本 replication
高可用 high availability|容灾/灾备 disaster recovery|分库分表/分片 sharding|数据仓库/数仓 data warehouse|数据湖 data lake|数据 data|同步 sync
管道/流水线 pipeline|清洗 cleaning|批处理 batch|流式/流处理 streaming|实时 realtime|前端 frontend|后端/服务端 backend|全栈 full stack|服务器 server
服务网格 service mesh|服务 service|接口 api|分页 pagination|限流 rate limit|网关 gateway|组件 component|界面 ui|交互 interaction|用户体验 ux
原型/线框 prototype wireframe|页面 page|网页/网站 web|落地页/首页 landing page|表单 form|按钮 button|样式 css|布局 layout|主题 theme
暗色/深色/暗黑 dark mode|配色/颜色 color|字体/排版 typography|动画/动效 animation|设计系统 design system|状态管理 state management|渲染 rendering
响应式/适配/自适应 responsive|无障碍/可访问性 accessibility|读屏/屏幕阅读器 screen reader|盲人/视障 blind|键盘 keyboard|浏览器 browser|截图 screenshot
移动端/手机/移动应用 mobile|平板 tablet|安卓 android|苹果 apple|跨平台 cross platform|桌面 desktop|离线 offline|推送 push|通知 notification
安全 security|漏洞 vulnerability|威胁 threat|攻击 attack|黑客 hacker|注入 injection|跨站 xss|渗透 pentest|加固 harden|风险 risk
认证/身份验证 authentication|鉴权/授权 authorization|登录 login|注册 signup|单点登录 sso|权限 permission|令牌 token|密码 password|密钥/凭证/凭据 secrets
加密 encryption|证书 certificate|签名 signature|零信任 zero trust|合规 compliance|隐私 privacy|个人信息/个人数据 personal data|逆向 reverse engineering
恶意软件 malware|发布/上线 release|部署 deployment|灰度/金丝雀 canary|蓝绿 blue green|回滚 rollback|生产环境/线上 production|构建/编译 build
打包 bundle|持续集成 ci|持续交付/持续部署 cicd|容器 container|镜像 docker image|集群 cluster|云 cloud|多云 multi cloud|混合云 hybrid cloud
基础设施即代码 iac|基础设施 infrastructure|运维 devops|无服务器 serverless|网络 network|负载均衡 load balancer|域名 domain dns|防火墙 firewall
代理 proxy|流量 traffic|监控 monitoring|可观测 observability|告警/报警 alert|指标 metric|日志 log|追踪/链路 tracing|可靠性 reliability
可用性 availability|成本/费用/省钱 cost|账单 bill|贵 expensive|预算 budget|脚本 script|命令行 cli|正则 regex|配置 configuration|环境变量 environment variable
分支 branch|提交 commit|合并请求/拉取请求 pull request|合并 merge|冲突 conflict|变基 rebase|版本 version|仓库 repository|单仓/大仓 monorepo|工单 ticket
支付/付款/收款 payment|订阅 subscription|退款 refund|计费 billing|发票 invoice|信用卡 credit card|结账/结算 checkout|订单 order|购物/电商 shopping
机器学习 machine learning|深度学习 deep learning|神经网络 neural network|人工智能 ai|大模型/语言模型 llm|模型 model|训练 training|微调 finetune
量化交易 quant trading|量化 quantization|推理 inference|数据集 dataset|特征 feature engineering|评估/评测 evaluation|提示词 prompt|智能体 agent
机器人/聊天助手 chatbot|知识库 knowledge base|问答 question answer|检索增强 rag|向量 vector|嵌入式/单片机 embedded|嵌入 embedding|语义 semantic|相似 similarity
搜索引擎 search engine|搜索 search|检索 retrieval|推荐系统/推荐算法 recommender|上下文 context|显卡/显存 gpu|分析 analysis|统计 statistics|预测 forecast
实验 experiment|报表/报告 report|图表 chart|可视化 visualization|仪表盘/看板/大盘 dashboard|流程图 flowchart|时序图 sequence diagram
架构图 architecture diagram|画图/示意图/关系图 diagram|幻灯片/演示文稿 slides|表格 spreadsheet|转换 convert|导出 export|导入 import|爬虫/抓取 scrape
翻译 translation|国际化/多语言 i18n|游戏 game|区块链 blockchain|智能合约 smart contract|重入 reentrancy|代币 token|钱包 wallet|加密货币 cryptocurrency
固件 firmware|驱动 driver|中断 interrupt|营销/推广 marketing|广告 advertising|排名 ranking|关键词 keyword|文案 copywriting|文章/博客 blog article
内容 content|写作 writing|润色/改写 rewrite|总结/摘要 summarize|社交媒体 social media|邮件 email|销售 sales|客服 customer support|客户 customer
招聘 hiring|面试 interview|简历 resume|员工 employee|合同 contract|法律/法务 legal|用户协议/服务条款 terms of service|政策 policy|创业/初创 startup
融资 fundraising|市场规模 market size|市场 market|竞品/竞争对手 competitor|财务/金融 financial|收入/营收 revenue|商业/业务 business|股票 stock|投资 investment
回测 backtest|交易 trading|策略 strategy|汇率 exchange rate|计划/规划 plan|团队 team|站会 standup|论文 research paper|研究/调研 research|新闻 news
天气 weather|旅行/旅游 travel|酒店 hotel|机票/航班 flight|火车 railway|地图 map|餐厅 restaurant|菜谱/食谱/做菜 recipe|健康/医疗 health|健身 fitness
音乐 music|电影 movie|视频 video|图片/照片/图像 image|语音/音频 audio|课程 course|日历/日程 calendar|笔记 note|待办 todo|提醒 reminder`;
