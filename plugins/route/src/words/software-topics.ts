/** One topic a line: its names, a colon, and words that suggest it. `_` joins the words of a phrase. */
export const SOFTWARE_TOPICS = `
debug debugger debugging troubleshoot diagnose root_cause: bug crash broken exception stack_trace traceback segfault hang freeze fail throw wrong unexpected reproduce intermittent undefined null_pointer panic regression glitch stopped_working blank breaks misbehave weird strange mysterious investigate culprit stuck dies blows_error repro symptom flicker garbled
error_handling resilience fault_tolerant retry: exception backoff circuit_breaker timeout fallback transient graceful swallow catch recover unreliable try_again outage_dependency flaky_service resilient idempotent unhandled degrade hiccup
performance optimize speed latency: slow fast faster sluggish lag laggy bottleneck profile profiler throughput forever quicker speedup benchmark cpu hot_path load_time takes_seconds takes_minutes seconds millisecond ms slowly slowdown crawl snappy heavy jank stutter web_vitals lighthouse p99 p95 response_time takes_long first_paint page_load bundle_size slow_connection wait ages memory_grows
profile profiler: flame_graph cprofile hotspot cpu memory_usage bottleneck heap memory_grows memory_leak
load_test stress_test scalability scale: traffic spike concurrent_users k6 jmeter gatling capacity peak million black_friday surge rush simulate_users heavy_load
cache caching: redis memcached cdn invalidate ttl memoize stale
memory_safety memory_management: leak dangling pointer use_free double_free buffer_overflow raii ownership borrow malloc segfault allocation valgrind out_memory oom corrupt unsafe freed sanitizer
concurrency concurrent async asynchronous parallel: thread race race_condition deadlock mutex lock await coroutine goroutine channel asyncio tokio event_loop promise simultaneously nonblocking worker_pool concurrently blocking contention cancel semaphore
background_job task_queue worker: celery sidekiq bullmq cron queue schedule long_running nightly deferred background outside_request offload job_queue
test testing tester: spec assertion mock fixture coverage flaky suite jest vitest pytest junit mocha rspec stub untested assert verify_behavior regression_test test_case cover
unit_test: jest vitest pytest junit mock fixture coverage untested
e2e end_end browser_test: playwright cypress selenium puppeteer flaky click_through user_flow headless user_journey real_browser signup_flow checkout_flow randomly
tdd test_driven test_first: red_green failing_test tests_before
qa quality_assurance acceptance: acceptance_criteria smoke_test regression sanity
review reviewer code_review: pull_request pr diff feedback critique look_over second_opinion approve nitpick before_merge patch reviewing colleague teammate_code sanity_check eyes mistakes
refactor refactoring cleanup restructure: messy tangled spaghetti duplicate simplify rename extract split tidy clean smell dead_code readable maintainable untangle unused huge_function clutter convoluted bloated copy_paste god_class nested thousand_lines reorganize
tech_debt technical_debt: shortcut hack legacy cruft smell maintainability rot
legacy modernize modernization: old outdated ancient deprecated obsolete jquery cobol rewrite strangler decade aging angularjs ten_years years_old end_life gradually incrementally
migrate migration: move port convert switch transition upgrade cutover
upgrade update_dependency bump: outdated latest major_version newer breaking_change deprecated newest stale behind
dependency package library: npm pip yarn pnpm cargo lockfile third_party transitive dependabot renovate node_modules license supply_chain sbom vulnerable_package open_source
architecture architect system_design: structure layer boundary coupling modular hexagonal clean_architecture ddd domain_driven scalable blueprint decouple high_level big_picture component_boundary separation_concerns adapter business_logic
microservice distributed_system: monolith service_boundary independent_service decompose inter_service grpc separate_service split_service break_monolith independently smaller_service
event_sourcing event_store cqrs: replay append_only projection read_model aggregate immutable_event command_query event_stream audit_trail immutable_record every_change rebuild_state write_model separate_reads history_state
saga distributed_transaction: compensate compensation two_phase undo_step across_service rollback_service multiple_service distributed_rollback undo_payment
message_queue event_driven streaming: kafka rabbitmq pubsub sqs nats broker consumer producer topic kinesis
workflow orchestration: temporal durable state_machine long_running step dag multi_step
api endpoint rest: route http pagination versioning request response resource webhook crud rate_limit status_code client_library http_interface public_interface
graphql: resolver federation apollo mutation subgraph dataloader
openapi swagger api_documentation api_spec: sdk contract endpoint reference developer_portal
mock mocking: fake stub simulate dummy sandbox canned pretend fake_server fake_api stub_api
backend server server_side: api endpoint service express django rails fastapi middleware controller handler
realtime real_time websocket: live push socket sse chat
frontend front_end client_side: react vue svelte angular component browser page button form modal dropdown css html dom widget layout navbar sidebar spa screen_component hydration render web_app
react: jsx hook usestate useeffect redux nextjs rerender prop
state_management: redux zustand jotai mobx global_state store prop_drilling
nextjs next_js: app_router server_component ssr vercel
css style styling: tailwind sass flexbox grid stylesheet margin padding font color theme
responsive: breakpoint small_screen phone tablet viewport screen_size media_query mobile_first fluid narrow small_phone wide_monitor resize_window overflow
ui ux user_interface user_experience designer: wireframe mockup prototype figma usability layout screen look user_flow persona confusing redesign intuitive cluttered journey user_research
design_system design_token component_library: theme dark_mode palette consistent storybook reusable_component brand shared_color shared_component style_guide
typography visual_design: font spacing color palette hierarchy icon contrast
animation motion microinteraction transition: animate hover spinner skeleton easing gesture loading_state fade smooth bounce slide_effect ripple
screenshot visual_regression visual: pixel looks appearance snapshot
accessibility accessible a11y wcag: screen_reader blind aria keyboard contrast disabled disability impaired voiceover nvda jaws alt_text focus colorblind assistive deaf ada low_vision mouse tab_order caption wheelchair inclusive blind_user blind_people
screen_reader: blind voiceover nvda jaws talkback announce aloud
i18n internationalization localization: locale translate rtl plural multilingual
mobile: ios android iphone ipad phone smartphone tablet app_store play_store flutter react_native push_notification expo
ios swift swiftui: iphone ipad xcode apple app_store uikit testflight
android kotlin: jetpack compose material gradle play_store
cross_platform multi_platform: flutter react_native electron tauri ios_android single_codebase one_codebase both_platforms
flutter dart: widget riverpod
desktop: electron tauri qt gtk
landing_page homepage: hero marketing_site waitlist call_action
database db: sql postgres mysql sqlite mongodb table query schema index row column orm join transaction dynamodb lookup_slow deadlock_table record_count
postgres postgresql: psql jsonb vacuum pg
sql query: select join cte window_function subquery explain index stored_procedure group full_scan sequential_scan query_plan slow_query aggregate
schema data_model modeling: table column foreign_key normalize relationship entity erd constraint design_table data_type primary_key
database_migration schema_migration: alter add_column backfill zero_downtime flyway alembic liquibase rename_column change_schema drop_column alter_table million_rows
backup disaster_recovery high_availability: restore replica replication failover snapshot outage standby data_loss point_time
nosql: mongodb dynamodb cassandra redis document_store
data_pipeline etl elt data_engineering: ingest warehouse airflow dbt spark batch lake snowflake bigquery redshift nightly transform load_data move_data extract_load feed_warehouse raw_data staging_model
airflow dag: schedule operator sensor nightly
spark pyspark: shuffle partition executor skew databricks
data_quality data_validation: null duplicate bad_data missing_value freshness data_contract great_expectations anomaly garbage invalid_rows expectation dirty_data
analytics analysis analyst statistics data_science: trend correlation regression cohort ab_test experiment significance insight forecast churn segment pandas dataset hypothesis significant variant statistically predictor outlier sample_size causal
dashboard kpi metric: chart panel graph tile grafana tableau scorecard executive leadership mrr north_star glance
chart visualization plot graph: histogram bar pie scatter matplotlib axis
diagram flowchart: mermaid uml sequence_diagram erd draw graphviz plantuml mind_map box arrow picture sketch visualize_flow draw_flow draw_architecture
machine_learning ml: model train predict classifier feature pytorch tensorflow sklearn neural inference deep_learning xgboost prediction classify overfit label fraud_detection
mlops: experiment_tracking model_registry mlflow kubeflow retrain drift model_serving model_version track_experiment serve_model reproducible
recommendation recommender recsys: personalize feed ranking suggest collaborative
llm language_model generative ai: gpt claude chatgpt openai anthropic chatbot prompt llama gemini assistant hallucinate bot copilot completion
prompt prompt_engineering: system_prompt few_shot chain_thought instruction wording ignore_instruction reword_instruction model_ignore
rag retrieval_augmented: knowledge_base grounded chunk embedding cite question_answer own_documents chatbot hallucinate answer_document internal_docs company_documents wiki handbook ask_questions
embedding vector semantic_search similarity: nearest_neighbor pinecone qdrant pgvector faiss hnsw weaviate meaning similar nearest cosine recall_latency
search search_engine full_text: elasticsearch bm25 keyword relevance autocomplete
finetune fine_tune finetuning: lora qlora sft adapter dpo rlhf checkpoint train base_model adapt_model custom_model open_model train_model own_data teach_model human_feedback human_preference
quantize quantization: gguf int8 awq gptq bit shrink
evaluation eval benchmark: judge grade score rubric accuracy measure golden better_worse compare_model answer_quality
agent multi_agent: subagent autonomous tool_use langchain langgraph orchestrator swarm
gpu cuda: nvidia vram kernel
computer_vision: image detection ocr segmentation camera
security secure vulnerability: exploit attack hacker injection xss csrf owasp cve harden pentest breach malicious unsafe sanitize insecure ssrf hole attacker hack steal stolen tamper privilege hijack brute_force phishing exposed weakness safe
audit auditor: inspect assess assessment review check compliance
xss cross_site: script_injection sanitize innerhtml csp escape inject_script user_input untrusted_html
threat_model threat: stride attacker attack_surface adversary attack_tree abuse mitigate could_attack wrong_hands
sast static_analysis: semgrep codeql sonarqube scan scanner lint scan_code insecure_code
authentication auth authorization: login signin signup logout password oauth jwt sso session token mfa 2fa rbac role permission saml oidc access_control logged signed sign_google single_sign two_factor passkey identity refresh_token admin_only allowed_edit allowed_access user_role privilege
secret credential: api_key password vault token rotate env_file kms leak hardcoded private_key access_key plaintext keys_repository committed_key
encryption cryptography: encrypt tls ssl certificate hash signature cipher https
mtls mutual_tls zero_trust: certificate service_service encrypt
compliance regulation regulatory: gdpr hipaa soc2 pci iso auditor sox ccpa
privacy gdpr: personal_data consent pii erasure cookie ccpa eu european forgotten data_subject retention erase delete_data personal_information opt tracking_consent user_data
pci: credit_card cardholder card_number card_data
reverse_engineering binary_analysis: disassemble decompile ghidra ida malware firmware obfuscate executable
malware forensics: virus ransomware trojan memory_dump infected
payment checkout billing: stripe paypal credit_card subscription invoice refund charge pay recurring card purchase dunning proration monthly_plan paid_plan customer_pay pricing_tier trial failed_payment renewal overdue
deploy deployment release rollout: ship production canary blue_green rollback staging publish go_live zero_downtime gradually_release feature_flag promote
ci cicd ci_cd continuous_integration pipeline: github_actions gitlab jenkins workflow runner every_push every_commit build circleci every_pull automatically_test push_main merge_main build_server
gitops: argocd flux declarative sync reconcile cluster_state desired_state drift
container docker: dockerfile image compose podman registry
kubernetes k8s: pod cluster helm kubectl ingress namespace eks gke aks manifest crashloopbackoff autoscale statefulset node_pool replica container_orchestration
helm: chart values
service_mesh: istio linkerd envoy sidecar traffic_split percent_traffic mirror_traffic
terraform iac infrastructure_code: provision opentofu pulumi cloudformation state_file hcl cdk recreate environment_code console_click reproducible_infrastructure
cloud: aws azure gcp lambda s3 ec2 serverless region vpc amazon
infrastructure devops ops sre: server provision deploy cluster uptime ansible nginx
hybrid_cloud premises: datacenter data_center onprem vpn direct_connect
cost finops: bill spend expensive cheaper budget saving overspend rightsizing pricey money aws_bill cloud_bill idle savings reserved_instance spot_instance spending waste paying
network networking: dns tcp vpn firewall load_balancer subnet proxy packet routing cdn connectivity ssl unreachable vpc resolve_name handshake connection_refused peering gateway
monitoring observability telemetry: metric alert prometheus grafana datadog dashboard trace log uptime opentelemetry instrument notified visibility paged health_check error_rate wake threshold alarm
tracing trace: jaeger span tempo zipkin opentelemetry follow_request correlation request_service across_service hop
log logging: logger splunk elk loki structured stack_trace
slo sli sla reliability: error_budget uptime availability nines burn_rate objective tolerate acceptable_downtime reliability_target
incident outage: down production oncall pager sev1 emergency downtime urgent page 500 503 site_down war_room severity firefight site_outage service_down app_down
postmortem retrospective: blameless lessons went_wrong root_cause timeline writeup outage blame lesson happened_again
runbook playbook: procedure oncall step_step checklist duty_engineer
oncall handoff: rota shift rotation pager handover duty
git version_control: commit branch merge rebase cherry_pick bisect stash conflict history reflog squash worktree undo_commit lost_commit revert force_push
pull_request pr: merge_request github reviewer description
issue ticket: jira linear backlog bug_report sprint triage
monorepo workspace: nx turborepo bazel lerna pnpm many_packages single_repository one_repo rebuild affected shared_package
build bundler compile: webpack vite esbuild rollup make cmake gradle maven bazel bundle
lint linter formatting code_style: eslint prettier ruff black biome convention naming pep8 shellcheck
type typing type_safety: generic annotation mypy pyright hint interface inference typed
configuration config settings: environment_variable env yaml dotenv flag
scaffold template boilerplate starter: new_project bootstrap skeleton scratch generate init
developer_experience dx tooling: setup onboarding friction productivity local_environment run_locally dev_environment
onboarding onboard: new_hire newcomer new_developer new_engineer joiner ramp first_week
documentation docs document: readme guide manual docstring comment reference handbook wiki explain writeup undocumented write_docs describe_system overview
tutorial walkthrough: beginner step_step teach learn lesson getting_started newcomer hands
changelog release_notes: version conventional_commit semver what_changed
adr decision_record: rationale decision chose tradeoff decided
specification spec requirement prd: user_story acceptance_criteria scope
plan planning roadmap: milestone estimate backlog prioritize sprint breakdown break_work
standup status_report: yesterday progress daily_update morning_meeting daily_meeting did_yesterday
shell bash script: sh zsh posix cron terminal awk sed command_line deploy_script quote_variable
posix portable: dash busybox alpine
cli command_line: flag argument terminal subcommand
regex regular_expression: pattern match
python: django flask fastapi pip pytest pandas asyncio pydantic py venv virtualenv uv poetry virtual_environment decorator
django: orm drf
javascript js: node nodejs npm es6 promise callback ecmascript
nodejs node: express fastify npm nestjs
typescript ts: tsconfig tsx generic
golang: goroutine gin
rust: cargo crate borrow_checker lifetime tokio trait
java jvm: spring maven gradle hibernate
csharp dotnet: aspnet entity_framework linq blazor nuget
cpp: stl template raii cmake smart_pointer
php: laravel symfony wordpress composer
ruby: rails gem rspec activerecord
elixir erlang: phoenix otp genserver liveview beam
scala: akka sbt zio
haskell functional: monad typeclass ghc pure
embedded firmware microcontroller: stm32 arduino esp32 cortex rtos interrupt dma gpio spi i2c uart driver iot sensor bare_metal peripheral board register
game_development gamedev: unity unreal godot sprite shader physics player enemy level multiplayer frame_rate fps scene npc 2d 3d
minecraft: bukkit spigot
blockchain web3 smart_contract: solidity ethereum defi nft token wallet dapp evm reentrancy staking erc20 chain mint collectible royalty lending_protocol liquidity gas_fee
scrape scraper crawl crawler: extract website html spider harvest
browser browse: web_page website url click navigate chrome
file_conversion convert converter: format pdf docx csv epub export
spreadsheet excel: xlsx csv sheet formula pivot cell
presentation slide deck: powerpoint pptx keynote pitch board_meeting audience stakeholder
pdf document: docx page scan attachment paper
context memory: remember session forget conversation resume
storytelling narrative: executive stakeholder persuade non_technical compelling
teamwork team collaboration: delegate coordinate assign teammate parallel_work
`;
