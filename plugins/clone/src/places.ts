/** Paths under what an install writes, and under what a build usually does. */
export const INSTALLED = /(?:^|\/)(?:node_modules|site-packages)\/(?!\.(?!pnpm\/))/;
export const BUILT = /(?:^|\/)(?:dist|build|out|lib|target|\.next|\.output)\//;
