// Products, files and functions that belong to one kind of regulated work. They read the same in every language.
import type { Topic } from './phrasebook.ts';

/** `+` joins the two words of a name. A name that is also an everyday word belongs in a pattern, with its context. */
const NAMES: Record<Topic, string> = {
  security: `
    codeql semgrep trivy grype bandit gosec brakeman veracode checkmarx fortify checkov tfsec nessus qualys burp hackerone
    bugcrowd govulncheck osv-scanner sast dast sbom slsa sigstore cosign log4shell heartbleed shellshock spectre turnstile
    fail2ban modsecurity crowdsec ufw nftables firewalld apparmor wireguard tailscale openvpn vpn bastion certbot letsencrypt
    cert-manager acme.sh x509 x.509 ocsp dnssec dmarc dkim spf dompurify bleach libsodium nacl pgp gpg gnupg ed25519 ecdsa
    3des rc4 ecb cbc gcm chacha20 csprng securerandom urandom crypto.randombytes getrandomvalues timingsafeequal compare_digest
    yaml.load safe_load unserialize marshal.load objectinputstream binaryformatter os.system shell_exec v-html mark_safe
    html_safe bypasssecuritytrusthtml unsafe-inline unsafe-eval noopener frame-ancestors referrer-policy permissions-policy
    strict-transport-security x-content-type-options x-forwarded-for allowed_hosts nsallowsarbitraryloads usescleartexttraffic
    docker.sock --privileged runasnonroot runasuser securitycontext networkpolicy setuid suid cap_sys_admin 169.254.169.254
    0.0.0.0/0 imdsv2 lfi rfi ssti bola mitm toctou crlf+injection cwe soc2 soc+2 iso+27001 fips ccpa coppa lgpd pipl iban cvv
    security.txt guardduty cloudtrail`,
  auth: `
    auth0 auth.js authjs next-auth better-auth supertokens stytch workos fusionauth authentik authelia zitadel ory onelogin
    pingfederate entra adfs azure+ad active+directory msal scim jwks jwe fido fido2 u2f yubikey authenticator authy face+id
    faceid touch+id touchid windows+hello biometric biometrics omniauth cancancan pundit casbin casl openfga spicedb oso
    shiro sa-token sanctum allauth django-allauth flask-login oauth2-proxy htpasswd .htpasswd .htaccess pg_hba.conf sshd
    sshd_config authorized_keys ntlm yescrypt superuser is_admin isadmin is_staff is_superuser login_required permitall
    preauthorize allowanonymous allowany clusterrole rolebinding assumerole firestore.rules storage.rules firestore+rules
    client_id redirect_uri id_token`,
  secrets: `
    sops gitleaks trufflehog gitguardian detect-secrets git-secrets git-crypt doppler infisical 1password bitwarden lastpass
    keyvault key+vault parameter+store ssm sealed-secrets hsm keyring id_rsa id_ed25519 .pem .p12 .pfx .jks .netrc .pypirc
    .npmrc kubeconfig master.key dsn database_url appsecret secretkey accesskey apikey secret_key_base service+account
    service-account.json serviceaccount.json bfg filter-repo`,
  dependencies: `
    package-lock pnpm-lock pnpm-lock.yaml bun.lock bun.lockb npm-shrinkwrap.json cargo.lock poetry.lock uv.lock pipfile
    pipfile.lock requirements.txt requirements-dev.txt constraints.txt go.mod go.sum gemfile gemfile.lock composer.lock podfile
    podfile.lock package.resolved pubspec.lock mix.lock flake.lock packages.config libs.versions.toml .gitmodules
    git+submodule git+submodules patch-package eresolve peerdependencies devdependencies npm-check-updates depcheck pip-compile`,
  release: `
    changesets fastlane twine testflight release-it release-drafter cargo-release jreleaser sonatype maven+central
    gatekeeper authenticode signtool codesign notarytool provisioning+profile app+store play+store play+console dist-tag
    prerelease pre-release codepush eas+submit spinnaker codedeploy capistrano kamal`,
  install: `
    homebrew winget chocolatey flatpak snapcraft nixpkgs aur ppa pkgbuild inno+setup innosetup wix+toolset msix pyinstaller
    electron-builder electron-updater setup.exe setup.sh setup.ps1 bootstrap.sh install.bat install.cmd`,
  ci: `
    teamcity appveyor bitrise codemagic codebuild codepipeline cloud+build cloudbuild.yaml tekton concourse gocd azure+devops
    bitbucket+pipelines bitbucket-pipelines.yml azure-pipelines.yml .drone.yml drone+ci .travis.yml gha workflow_dispatch
    pull_request_target runs-on ubuntu-latest windows-latest macos-latest setup-node setup-python actions/checkout
    actions/cache codecov coveralls merge+queue`,
  hooks: `
    commitlint simple-git-hooks overcommit prepare-commit-msg pre-receive pre-rebase sessionend subagentstop precompact
    hooks.json --no-verify`,
  runtime: `
    .node-version .python-version .ruby-version .java-version .sdkmanrc runtime.txt mise.toml requires-python python_requires
    minsdk minsdkversion targetsdk targetsdkversion compilesdk targetframework sourcecompatibility distroless graalvm pypy
    corretto temurin openjdk gvisor`,
  'cross-platform':
    'graviton riscv risc-v armv7 x86_64 i686 mingw msys2 cygwin msvc git+bash cmd.exe glibc goos goarch',
  governance: `
    .claude/settings.json .claude/settings.local.json settings.local.json .mcp.json .codex/config.toml .keelson/config.jsonc
    allowedtools bypasspermissions approval_policy cla dco mergify rulesets`,
};

const WORD = /[\w.@/+-]*\w/g;
let lists: [Topic, string][] | undefined;

/** The names in a text, each with its place. Searching one string costs far less than building a set or a pattern. */
export function namesIn(text: string): { topic: Topic; name: string; at: number }[] {
  lists ??= Object.entries(NAMES).map(([topic, names]) => [topic as Topic, ` ${names.replaceAll('\n', ' ')} `]);
  const words = [...text.matchAll(WORD)];
  return words.flatMap(({ 0: word, index: at }, place) => {
    const next = words[place + 1];
    const forms = next?.index === at + word.length + 1 ? [word, `${word}+${next[0]}`] : [word];
    return (lists ?? []).flatMap(([topic, list]) => {
      const name = forms.find((form) => list.includes(` ${form} `));
      return name ? { topic, name: text.slice(at, at + name.length), at } : [];
    });
  });
}
