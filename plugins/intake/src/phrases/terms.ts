// Technical terms, which stay in Latin letters in every language.
import { group, phrases, type Topics, wordSet } from './phrasebook.ts';

export const PLATFORM = group`windows|win32|win ?1[01]|macos|mac os|mac|os ?x|linux|ubuntu|debian|alpine|wsl2?|freebsd|arm64|amd64|aarch64|apple silicon|powershell|musl|fedora|centos|rhel|red hat|arch linux|nixos|opensuse|bsd|openbsd|solaris|macs|macbooks?|chromebooks?|raspberry pi`;
export const RUNTIME = group`node(?:\.?js)?|python|java|jdk|jvm|ruby|php|golang|go|rust|\.net|dotnet|deno|bun`;
export const REGISTRY = group`npm|pypi|crates(?:\.io)?|maven|nuget|rubygems|docker ?hub|ghcr|homebrew|app ?store|play store|google play|testflight|marketplace|ecr|gcr|quay|harbor|artifactory|nexus|jsr|conda(?:-forge)?|cocoapods|pub\.dev|packagist|cran|f-droid|(?:chrome )?web store`;

export const HOSTING = group`vercel|netlify|heroku|fly\.io|railway|cloudflare|cloud run|app engine|beanstalk|ecs|github pages`;

export const TERMS: Topics = {
  security: phrases`
    cve-\d[\d-]*|cves?|ghsa-[\w-]+|xss|[cx]srf|ssrf|xxe|rce|idor|redos|sqli|d?dos|cors|csp|hsts|owasp|m?tls|ssl|hmac|aes(?:-\d+)?|rsa|waf
    content.security.policy|x-frame-options|(?:re|h)?captcha|(?:npm|pnpm|yarn|cargo|pip)[ -]audit|snyk|gdpr|pii|pci|hipaa|selinux|iptables
    md5|sha-?1|verify ?[=:] ?false|rejectunauthorized|insecureskipverify|shell ?= ?true|dangerouslysetinnerhtml|pickle\.loads?|chmod 777|access-control-allow-origin|csrf_exempt`,
  auth: phrases`
    auth[nz0]?|oauth ?2?|oidc|openid|saml|sso|ldap|kerberos|jwts?|2fa|mfa|t?otp|[ra]bac|acls?|iam|rls|pkce|webauthn|passkeys?|keycloak|okta
    cognito|nextauth|httponly|samesite|bcrypt|scrypt|argon2(?:id)?|pbkdf2|sudo(?:ers)?|(?:access|refresh|bearer)[ _]tokens?`,
  secrets: phrases`
    (?:api|private|signing|ssh|gpg|access|secret|encryption|deploy)[ _-]?keys?|secrets?|credentials?|vault|kms|keychain|keystore
    \.env(?!\.(?:example|sample))|[a-z]+(?:_[a-z]+)*_(?:secret|password|api_key|secret_key)|(?:github|npm|gh)_token`,
  dependencies: phrases`dependabot|renovate|(?:npm|pnpm|yarn|bun|pip3?|cargo|poetry|uv|go|gem|composer) (?:install|i|add|get|require|uninstall|remove) [a-z@¤][\w@/.¤-]*|(?:npm|pnpm|yarn|cargo|bundle|composer|poetry|pod) (?:update|upgrade|outdated|dedupe)|go mod (?:tidy|vendor)|(?:chore|build|fix)\(deps(?:-dev)?\)`,
  release: phrases`goreleaser|semantic-release|release-please|(?:npm|cargo) publish`,
  install: phrases`(?:un)?install\.(?:sh|ps1)|p(?:ost|re)install|msi|nsis`,
  ci: phrases`ci ?/ ?cd|cicd|(?:github|gh) ?(?:actions?|workflows?)|gitlab.ci|circle ?ci|travis|jenkins(?:file)?|buildkite|azure pipelines?|argo ?cd|(?:ci|release|deploy)\.ya?ml`,
  hooks: phrases`pre-?commit|pre-?push|commit-msg|post-(?:commit|merge|checkout|receive)|(?:pre|post)tooluse|userpromptsubmit|husky|lefthook|lint-staged|core\.hookspath|(?:git|claude(?: code)?|codex|stop|sessionstart) ?hooks?`,
  runtime: phrases`\.nvmrc|\.tool-versions|rust-toolchain|msrv|seccomp`,
  governance: phrases`codeowners`,
};

/** Widely used packages whose names are not everyday words, or seldom so in a request. */
const PACKAGES = wordSet(`
  react react-dom react-router react-query vue vuex pinia nuxt angular svelte sveltekit next.js nextjs remix astro jquery
  redux zustand mobx rxjs lodash lodash-es underscore ramda moment moment.js momentjs dayjs day.js date-fns luxon axios
  node-fetch superagent ky express fastify koa hono nestjs socket.io graphql apollo trpc zod yup joi ajv prisma drizzle
  typeorm sequelize mongoose knex webpack vite rollup esbuild parcel babel swc turbo typescript eslint prettier biome jest
  vitest mocha chai jasmine karma enzyme cypress playwright puppeteer storybook tailwind tailwindcss bootstrap sass postcss
  styled-components antd mui element-ui element-plus echarts chart.js recharts d3 three.js electron tauri chalk commander
  yargs dotenv winston pino helmet passport multer nodemailer left-pad minimist i18next formik immer swr sentry npm yarn pnpm
  django flask fastapi starlette pydantic sqlalchemy alembic celery numpy pandas polars scipy matplotlib scikit-learn
  pytorch torch tensorflow transformers pillow httpx aiohttp urllib3 boto3 pytest ruff mypy poetry pipenv pip uv jinja2 pyyaml
  psycopg2 gunicorn uvicorn langchain rails sidekiq devise nokogiri rspec laravel symfony guzzle spring spring-boot
  springboot hibernate mybatis jackson gson fastjson guava lombok log4j log4j2 logback junit mockito okhttp retrofit gradle maven
  tokio serde axum actix reqwest clap anyhow thiserror gin gorm cobra viper logrus zap testify openssl flutter expo
  preact solid-js qwik gatsby ember backbone angularjs alpinejs htmx react-native react-hook-form react-scripts tanstack recoil
  jotai xstate framer-motion chakra radix shadcn vuetify naive-ui vant core-js ts-node tsx tsup nodemon pm2 rimraf fs-extra
  uuid nanoid bluebird cheerio jsdom sinon nock msw supertest jsonwebtoken body-parser ioredis bullmq kysely valibot undici
  luxon handlebars ejs markdown-it remark highlight.js leaflet mapbox-gl pdfkit exceljs xlsx papaparse aws-sdk stylelint lerna
  gulp grunt browserify rspack pendulum dateutil pytz beautifulsoup beautifulsoup4 bs4 lxml scrapy selenium marshmallow typer
  werkzeug tornado setuptools flake8 pylint isort tox pymongo asyncpg psycopg psycopg3 openpyxl opencv keras sklearn seaborn
  plotly streamlit gradio structlog loguru orjson paramiko conda puma rubocop faraday phpunit doctrine twig netty quarkus
  micronaut slf4j flyway liquibase hutool querydsl mapstruct dubbo ktor dagger hilt rxjava alamofire newtonsoft automapper
  serilog xunit nunit dapper chrono rayon sqlx diesel tonic zerolog pgx sqlc protobuf boost libcurl zlib ffmpeg imagemagick
  opentelemetry datadog posthog mixpanel lucide fontawesome heroicons`);

/** A scoped name, or a plugin that is named after its host. */
const PACKAGE_SHAPE =
  /^@[\w-]+\/[\w-]+$|^(?:react|vue|eslint|babel|vite|rollup|express|django|flask|pytest|spring)-[a-z-]+$|^[a-z]+-(?:loader|js|rs|py)$/;

export const PACKAGE = String.raw`¤[\w@/.-]*\w`;

export const withPackagesMarked = (text: string): string =>
  text.replace(/(?<![\w/.@-])@?[a-z](?:[\w./-]*\w)?/g, (word) =>
    PACKAGES.has(word) || PACKAGE_SHAPE.test(word) || PACKAGES.has(word.replace(/\d+$/, '')) ? `¤${word}` : word,
  );
