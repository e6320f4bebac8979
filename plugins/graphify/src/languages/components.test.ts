import { expect, it } from 'vitest';
import { edgesOf, graphOf } from '../link/link.cases.ts';

const files = { 'package.json': {}, 'src/lib/cart.ts': 'export const total = () => 1;', 'src/Row.vue': '<template/>' };
const CART = 'src/lib/cart.ts';

it.each([
  [
    'A.vue',
    `<template><p>import x from './Row'</p></template>\n<script setup lang="ts" generic="T extends A<B>">\nimport { total } from './lib/cart'\n</script>`,
    [CART, `${CART}#total`],
  ],
  [
    'A.vue',
    "<script>import Row from './Row' // last</script>\n<script setup>import '@/lib/cart'</script>",
    ['src/Row.vue', `${CART} INFERRED`],
  ],
  ['A.vue', '<script src="./lib/cart.ts" />\n<!-- <script>import "./Row.vue"</script> -->', [CART]],
  [
    'A.svelte',
    "\uFEFF<script module>\r\nimport { total } from '$lib/cart.js';\r\n</script>\r\n{total()}",
    [`${CART} INFERRED`, `${CART}#total INFERRED`],
  ],
  ['A.svelte', '<script type="application/ld+json">import "./Row.vue"</script>', []],
  [
    'A.astro',
    "---\nimport Row from './Row.vue';\n---\n<Row />\n<script>import './lib/cart'</script>",
    ['src/Row.vue', CART],
  ],
  ['A.astro', "<p>Prose</p>\n---\nimport Row from './Row.vue';\n---\n", []],
])('%s imports what its scripts do: %j', async (name, text, targets) => {
  expect(await edgesOf({ ...files, [`src/${name}`]: text }, 'imports')).toEqual(
    targets.map((to) => `src/${name} ${to}`),
  );
});

it("a component's symbols keep their lines", async () => {
  const { nodes } = await graphOf({
    'A.vue': '<template>\n<p/>\n</template>\n<script>\nfunction open() {}\n</script>',
  });
  expect(nodes.at(-1)).toMatchObject({ label: 'open', line: 5 });
});
