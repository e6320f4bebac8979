// Model-written, model-labelled tasks for the definitions of wshobson/agents. A line is a task, then a pattern for the
// names of its right owners. `ENGLISH` and `FRESH` were used for tuning, as were the even lines of `CHINESE`
// and `UNFIT`.
const table = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(' => '))
    .map(([task, owners]) => ({ task, owners: owners && new RegExp(owners) }));

export const ENGLISH = table(`
The orders page takes eight seconds because of one SELECT with four joins => database-optimizer|sql-
Blind customers say they cannot get through our checkout => accessib|screen-reader|wcag
Our AWS bill doubled last month and nobody knows why => cost-optim|cloud-architect
Pods keep restarting in the staging cluster after the last rollout => kubernetes|devops-troub|k8s
Let customers pay monthly by card and cancel whenever they like => payment|stripe|billing
Let people sign in with Google and keep them signed in safely => auth-impl|security-coder
Write up what went wrong in Tuesday's outage without blaming anyone => postmortem|incident-respon
The site is down and customers are complaining, what do we do first => incident-respon|devops-troub
I want a chatbot that answers from our internal wiki pages => rag-|ai-engineer|ai-assistant
The model keeps ignoring my instructions, reword them so that it complies => prompt-(eng|opt)
Run the tests and publish an image on every push to main => github-actions|deployment-(eng|pipe)|gitlab-ci|workflow-automate
Describe our VPC and buckets as code so that we can recreate them => terraform|cloud-architect
Split this big application into services that can ship on their own => microservices|backend-architect
Draw the flow between the browser, the gateway and the database => mermaid|c4-
Explain to a beginner step by step how to use our SDK => tutorial
Look over my pull request before I merge it => review|pr-enhance
Check whether anyone could inject scripts through the comment box => xss|security-(coder|auditor)
Where are our API keys supposed to live, instead of in the repository => secrets-man
Add a column to a table with fifty million rows without downtime => database-migration|sql-migrations|database-admin
Which tables and relationships do we need for a booking system => database-architect|table-design
Follow one request through all our services to see where the time goes => tracing|observability-eng|debug-trace
Get an alert when the error rate goes above one percent => prometheus|observability|slo-|monitor-setup|grafana
Decide how much downtime per month we can tolerate and track it => slo-
Our browser tests fail randomly in CI => e2e-|test-automator|playwright
Write the failing test first and then make it pass => tdd
This module has no tests at all, please cover it => test-automator|test-generate|testing-patterns
The app crashes with a null pointer when the cart is empty => debug|error-(det|ana)|smart-fix
Search last night's logs for the errors that happened together => error-(det|ana|trace)|logs|devops-troub
Move our old jQuery pages to something maintainable bit by bit => legacy-modern|code-migrate|react-modern
Bump all the outdated npm packages without breaking anything => dependency-upgrade|deps-
Are any of our third-party libraries known to be vulnerable => deps-audit|security-(dep|aud)
Make the layout work on phones and tablets => responsive|ui-designer|frontend-dev
Set up shared colours, spacing and a dark theme for all our products => design-system|visual-design
Add a subtle animation when a card is added to the list => interaction-design
Build an iPhone app with offline sync => ios|mobile-dev
One codebase for both the App Store and Google Play => flutter|mobile-dev|react-native|multi-platform
Too many props are passed down, we need a global store => react-state
Two goroutines write to the same map and the service panics => golang|go-conc
The borrow checker rejects my linked list => rust|memory-safety
Make this generic helper infer its return type from the keys => typescript
Our Spring service needs virtual threads => java-pro
Speed up the ActiveRecord calls in our Rails app => ruby
Write a Laravel job that imports a large CSV => php
A GenServer keeps dying under its supervisor => elixir
Write an interrupt-driven UART driver for the STM32 => arm-cortex
Make the deploy script stop on errors and quote its variables => bash|shell
Check our token contract for reentrancy before launch => solidity|blockchain|web3
Mint a collection of digital collectibles with royalties => nft|blockchain
Load the sales data into the warehouse every night => data-engineer|data-pipeline|airflow|dbt
Catch nulls and duplicates before they reach the reports => data-quality
Is the difference between the two variants of our experiment significant => data-scientist
Serve the churn model in production and retrain it when it drifts => ml-|mlops
Adapt an open model to our support transcripts on one GPU => finetun|lora
Find similar products by meaning, not by keyword => vector|similarity|embedding|hybrid-search
How do we measure whether the assistant's answers got better => llm-eval|eval-
We need a privacy policy and terms of service => legal|gdpr
A user in Germany asked us to erase everything we hold on them => gdpr|legal
Draft an offer letter and an interview plan for a new hire => hr-pro|employment
Get our blog posts to rank higher on Google => seo-|content-marketer
Write cold emails to prospects with two follow-ups => sales-auto
How big is the market for a dog-walking app => market-(siz|opp)|startup-analyst
Work out our runway and revenue for the next three years => financial|startup-analyst
Test my momentum strategy on ten years of prices => backtest|quant
Generate release notes from the commit history => changelog
Record why we chose Postgres over Mongo => decision-records
Find the commit that introduced the bug and tidy up my branch history => git-
Our repository has forty packages and every build rebuilds them all => monorepo|turborepo|nx-|bazel
Undo the payment if the shipping step fails in another service => saga
Keep every change as an immutable record that we can replay => event-(sourc|store)
Names do not resolve between two VPCs and the load balancer times out => network
Send five percent of traffic to the new version => istio|deployment-|service-mesh|linkerd
List the ways an attacker could abuse the new upload feature => threat|stride|attack-tree|security-aud
Design pagination and versioning for our public endpoints => api-design|backend-architect
Our resolvers fire one query per item => graphql
Publish interactive reference docs for our REST endpoints => api-documenter|openapi
Send the emails outside the request, with retries, using Celery => background-jobs
This text sounds like a robot wrote it => avoid-ai
Make a slide deck for the board meeting => pptx|data-story
Enemies in my 2D game should patrol and chase the player => unity|godot
Set up replication and nightly backups with failover for Postgres => database-admin
Customers on slow connections wait ages for the first paint of the home page => performance|frontend-dev
Who is allowed to edit invoices should depend on their role => auth-impl|security-coder
Our Flask worker's memory grows until the box kills it => python-(perf|resource|pro)|performance-eng
Give the on-duty engineer a checklist for when the queue backs up => runbook|incident-respon|on-call
Package our service so that it installs into any cluster with one command and a values file => helm
Cluster state should always match what is in the repository => gitops|kubernetes-arch
Stop pods in one namespace from talking to pods in another => k8s-security|kubernetes-arch
Services should prove their identity to each other with certificates => mtls|service-mesh|istio|linkerd
Show the leadership team revenue, churn and growth on one screen => kpi|business-analyst|startup-metrics
Who else sells something like our product, and how do we stand out => competitive|startup-analyst
Reply politely to a customer who was charged twice => customer-support
Two of our articles compete for the same search term => seo-
Turn this Word file into a PDF => file-conversion
Our class components should use hooks => react-modern|frontend-dev|legacy
Fetch data on the server and stream the page in our Next app => nextjs|frontend-dev
The nightly Spark job dies on one huge partition => spark-optim|data-engineer
Build the staging and mart models, with tests, in our warehouse => dbt|data-engineer|data-pipeline
Combine keyword and vector results for better recall => hybrid-search|vector|rag-
Shrink the trained model so that it runs on a laptop => quantized|finetun
We take card numbers on our own servers, what do we have to do to be allowed to => pci|payment|compliance
Retry failed renewals and send reminders before cancelling the account => billing|payment|stripe
Find out which parts of the code cost us the most to maintain => tech-debt|refactor-clean|legacy|ai-debt
Describe the whole system for engineers who have never seen it => docs-architect|c4-|onboard|doc-generate|code-explain
Fake the partner's API so that the front end team can go on working => api-mock
Summarise what I did yesterday for the morning meeting => standup
A pointer is freed twice somewhere in this parser => c-pro|cpp-pro|memory-safety
Add type hints and make the checker pass in strict mode => python-type|python-pro|typescript
Replace pip and virtualenv with something faster => uv-|python-pro
Write tests for our shell scripts => bats|bash
Scan every commit for insecure code automatically => sast|security-(aud|hard)
Connect our own data centre to Azure over a private link => hybrid-cloud|network-eng
New developers need two days to get the project running locally => dx-optim|onboard
Limit how much we can lose on any single position => risk-manager|quant
Make a plugin that adds a teleport command to our game server => minecraft|unity
Query a table of ten million rows for the top three sales in each region => sql-|database-optim
Keep separate models for reading and for writing orders => cqrs|event-sourc|projection
Sketch the screens of the signup flow and try them on users => ui-ux|ui-designer|interaction
Give our Android screens the Material look => android|mobile-dev
Schedule these ten dependent batch steps, with backfills => airflow|data-(eng|pipe)|workflow-orch|temporal
Our Entity Framework queries are slow in the web API => dotnet|csharp
`);

/** Written once the thesaurus and the weights were settled, and never tuned on. */
export const FRESH = table(`
Set up a Postgres schema for a multi-tenant invoicing product => table-design|database-architect
Our Docker builds in the pipeline take twenty minutes, speed them up => deployment-(eng|pipe)|github-actions|gitlab-ci|dx-optim|devops|bazel|turborepo
Make sure the modal can be used with a keyboard alone => accessib|wcag|screen-reader
Handle the webhook that tells us a subscription payment failed => stripe|payment|billing|paypal
Issue short-lived access tokens and rotate the refresh ones => auth-impl|security-coder
Track down why the report shows wrong totals only in production => debug|error-(det|ana)|smart-fix|devops-troub
Convert these callbacks to promises and async functions => javascript
Build dashboards for CPU, memory and request latency => grafana|observability|prometheus|monitor-setup|kpi
Release without downtime and roll back by itself when health checks fail => deploy
Chunk our PDFs and retrieve the relevant passages for the model => rag-|embedding|vector|ai-engineer
Plan the move from AngularJS to the current framework => angular|legacy|code-migrate
Write property checks and fixtures for our Python parser => python-test|test-automator|test-generate
Pick better titles and descriptions for our pages in search results => seo-
Prepare the numbers that investors will ask about, such as CAC and LTV => startup|business-analyst|financial|business-case
Review this design for coupling and layering problems => architect|review
Store session data safely on the phone and pin certificates => mobile-security
Create reusable modules for our AWS networking resources => terraform|cloud-architect|network
Forecast next quarter's demand from three years of orders => data-scientist|ml-engineer|business-analyst
Our Node server needs middleware for validation and errors => nodejs|backend|error-handling
Document every endpoint with request and response examples => api-documenter|openapi|reference-builder
Break a thousand-line class into smaller pieces => refactor|legacy|code-reviewer|tech-debt
Get ready for our SOC 2 audit => compliance|security-aud
Build a lending pool with interest and liquidations on Ethereum => defi|blockchain|solidity
Cut the time that the ORM spends on N+1 lookups => database-optim|sql-|django|performance
Run a long order process that survives crashes and restarts => workflow-orch|temporal|saga
Choose fonts and a colour scale for the new brand => visual-design|design-system|ui-(ux-)?designer|brand
Teach the model to prefer the answers that people rated higher => preference|grpo|finetun
Write the manifests for a deployment, a service and an ingress => k8s|kubernetes|helm
Hand over open alerts to the next person on the rota => on-call|incident
Post the launch announcement to X and LinkedIn => social|hermes|content-marketer
`);

export const CHINESE = table(`
订单查询太慢了，帮我加索引优化一下 => database-optimizer|sql-
给网站做无障碍检查，支持读屏软件 => accessib|screen-reader|wcag
云服务账单太贵，想办法降低成本 => cost-optim|cloud-architect
接入支付，支持按月订阅和退款 => payment|stripe|billing|paypal
写一份线上事故的复盘报告 => postmortem|incident-respon
做一个基于知识库的问答机器人 => rag-|ai-engineer|ai-assistant
把单体应用拆成微服务 => microservices|backend-architect
画一张系统的时序图 => mermaid|c4-
帮我审查这个合并请求的代码 => review|pr-enhance
检查代码里有没有安全漏洞 => security|sast
给这个模块补单元测试 => test-automator|test-generate|testing-patterns
程序启动就崩溃，帮我定位原因 => debug|error-(det|ana)|smart-fix
让页面适配手机和平板 => responsive|ui-designer|frontend-dev
每天晚上把数据同步到数据仓库 => data-engineer|data-pipeline|airflow|dbt
微调一个大模型 => finetun|lora
起草隐私政策和用户协议 => legal|gdpr
根据提交记录生成更新日志 => changelog
配置监控告警和仪表盘 => prometheus|observability|monitor-setup|grafana
审计智能合约的重入风险 => solidity|blockchain|web3
搭建持续集成和自动部署的流水线 => github-actions|deployment-(eng|pipe)|gitlab-ci|workflow-automate
`);

/** Nothing in the collection does these. */
export const HELD_BACK = table(`
Our nightly ETL job needs retries and a schedule, with tasks that depend on each other => airflow|data-engineer|data-pipeline
Catch null and out-of-range values in the warehouse tables before they reach reports => data-quality|dbt-
Follow one request across our twelve services to see where the time goes => distributed-tracing|observability|debug-trace|distributed-debugging
Agree on an uptime target and alert when we burn through the allowance => slo-|observability-engineer
Package our app so that other teams can install it on their clusters with their own values => helm|k8s-manifest|kubernetes
Encrypt the traffic between our services and have each prove its identity => mtls|service-mesh|istio|linkerd
Make the cluster sync itself from a repository => gitops|kubernetes-architect
A European user asked us to erase everything we hold on them => gdpr|compliance-check|legal-advisor
We store card numbers, what do the auditors require of us => pci-|security-auditor|compliance-check
List the ways an attacker could get into the new upload service => threat-|stride|attack-tree|security-auditor
Find the packages we use that have known vulnerabilities => deps-audit|security-dependencies|dependency-upgrade
Check this smart contract for reentrancy => solidity|blockchain
Mint a collection of digital art tokens with royalties => nft-|blockchain
Test a trading strategy on ten years of historical prices => backtesting|quant-
Estimate how many customers there are for our product and what they would pay => market-siz|market-opp|startup-analyst
Forecast revenue, burn and runway for the next three years => financial-|startup-analyst
Write the title tags and descriptions so that we get more clicks from Google => seo-meta|seo-snippet|seo-content
Two of our blog posts compete for the same search term => cannibaliz|seo-keyword
Draft an offer letter for a new hire => employment-contract|hr-pro
Write a privacy policy and terms of service for the site => legal-advisor
Write a sequence of cold emails to prospects => sales-automator|content-marketer
The layout falls apart on phones and tablets => responsive|frontend-developer|ui-designer
Define our colours, spacing and typography as tokens shared by all apps => design-system|visual-design
Add subtle animations and feedback when people tap buttons => interaction-design|ui-designer
Our React app passes props through eight levels, we need a global store => react-state|frontend-developer
Convert our class components to hooks => react-modern|legacy-modern
Build one app for both iPhone and Android => mobile-developer|flutter|react-native|multi-platform
Write browser tests that click through signup and checkout => e2e-|playwright|test-automator|^qa$
Write the failing test first, then the code => tdd-
Our goroutines leak and sometimes deadlock => go-concurrency|golang
The borrow checker rejects my tokio code => rust-
This Python script takes an hour, profile it and make it faster => python-performance|python-pro
Send emails from a Celery queue instead of in the request => python-background|django|fastapi
Make this shell script fail safely and handle spaces in file names => bash-|posix-shell|shellcheck
Record why we chose Postgres over Mongo, for future team members => architecture-decision
Generate release notes from our commit messages => changelog
Find the commit that introduced the bug and tidy my branch history => git-advanced|git-workflow
Describe our REST endpoints in a machine-readable contract => openapi|api-documenter|api-design
An order spans three services and must be undone in all if one step fails => saga|workflow-orchestration|microservices|event-sourcing
Keep every change to an account as an immutable log and rebuild state from it => event-s|cqrs|projection
Nearest neighbour search over our embeddings is too slow => vector-|similarity-search
Adapt a small open model to our support tickets on one GPU => lora|finetun
Measure whether the new model's answers are better than the old one's => llm-evaluation|eval
Suggest products to shoppers based on what they bought => recsys|ml-engineer|data-scientist
Did the A/B test make a significant difference => data-scientist|business-analyst|data-driven
Firmware for an STM32 that reads a sensor over SPI with DMA => arm-cortex|^c-pro
CI rebuilds all forty packages even when one changed => monorepo|turborepo|nx-|bazel
Write step-by-step instructions for whoever is paged when the database fills up => runbook|on-call|incident-respon
DNS resolves but the load balancer's TLS handshake times out => network-engineer|devops-troub
Turn this outline into a slide presentation => pptx
`);

export const UNFIT = table(`
Book me a flight to Lisbon next Friday
How long should I roast a leg of lamb
Compose a string quartet in D minor
My knee hurts when I climb the stairs
Plan a seating chart for my sister's wedding
Translate this poem into Welsh
Which fertiliser is best for tomato plants
Teach my puppy to stop barking at night
Replace the brake pads on my bicycle
What will the weather be in Oslo tomorrow
Knit a scarf with a cable pattern
Identify the bird in my garden from its song
Design a training plan for my first marathon
Fix the leaking tap in the kitchen
Calculate the load on a steel bridge beam
Write a eulogy for my grandfather
Tune the carburettor of a 1972 motorcycle
Find a two-bedroom flat to rent near the river
Annotate the variants in this genome sequence
Review my chess opening against the Sicilian
帮我订一张去上海的火车票
红烧肉怎么做才好吃
`);

/** Everyday work in a JavaScript project, for the agents of VoltAgent/awesome-claude-code-subagents. Even lines were tuned on. */
export const EVERYDAY = table(`
The image is 1.4 GB, get it smaller => docker
Our container takes forever to rebuild after each change => docker|build-eng
The invoices query got slow once we passed a million rows => sql-pro|postgres|database-
Add an index for looking up orders by customer => sql-pro|postgres|database-
The dropdown can't be reached with the keyboard => accessib
Buttons have no labels for VoiceOver => accessib
Write a proper README for this package => readme|documentation|technical-writer
The docs no longer match the flags that the tool takes => docs-drift|documentation|technical-writer
npm audit shows twelve warnings, sort them out => dependency-man|security-
Get us off the deprecated request package => dependency-man|legacy-mod|node-spec
The login test fails about one time in five => test-autom|qa-expert|debugger
We have no tests for the cart => test-autom|qa-expert|test-writer
Our reset emails land in spam => email-deliv
Refunds are charged twice when the webhook is retried => payment|fintech
The page re-renders on every keystroke => react-spec|frontend|performance-eng
The settings screen looks broken on phones => frontend|ui-design|ui-ux|mobile
Add a --json flag and shell completion to the command => cli-dev
Chat messages get lost when the connection drops => websocket
Document the REST endpoints for our partners => api-documenter|technical-writer
Decide how to version and paginate the public endpoints => api-designer
This 900-line function needs to be broken up => refactor
Turn the callbacks into async/await => javascript-pro|node-spec|refactor|legacy-mod
The process grows to 2 GB of memory overnight => performance-eng|debugger|node-spec
Work out why the worker crashes every few hours from these logs => error-detective|debugger
Deploy to staging on each merge => deployment-eng|devops-eng
Set up a branching model and protect main => git-workflow
Let users download and erase their personal data => gdpr|compliance
Our pages don't show up on Google => seo-
Check the upload handler for holes => security-|penetration|code-reviewer
Go over my branch before I open the pull request => code-reviewer|architect-reviewer
Webpack takes four minutes => build-eng|dx-optim
Get rid of the any types in the client => typescript-pro
Pods are evicted under load => kubernetes|sre-
Move the bucket and the queue into our infrastructure code => terraform|cloud-arch|terragrunt
We need alerts before customers notice an outage => sre-|devops|incident|performance-monitor
Nightly backups of the database, and a tested restore => database-admin|postgres
Post a message to our team channel when an order fails => slack
The resolver fetches each author separately => graphql
Expose our search as a tool for Claude => mcp-dev
Rewrite the hero text on the home page => copywriter|content-
`);
