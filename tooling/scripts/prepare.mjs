// npm runs this to pack the checkout, or to install it from git. pnpm runs it too, in the middle of the build's own install.
if (!process.env.npm_config_user_agent?.startsWith('pnpm/')) {
  // An outer `npm install --global` would otherwise send the inner installs there, and `npm pack --json` reads stdout.
  for (const name of Object.keys(process.env)) {
    if (/^npm_config_(global|prefix|location|local_prefix|install_links|dry_run|json|omit|include)$/i.test(name))
      delete process.env[name];
  }
  console.log = console.error;
  process.argv.push('--quiet');
  await import('./build.mjs');
}
