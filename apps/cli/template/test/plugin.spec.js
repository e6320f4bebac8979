import { test } from 'node:test';
import { testPlugin } from '@keelson/plugin-kit/testing';
import plugin from '../dist/index.js';

// Each case runs against the real kernel, in a scratch git repository. The commands are only text.
testPlugin(
  test,
  [plugin],
  [
    { name: 'refuses sudo', steps: [{ shell: 'sudo make install' }], objections: ['sudo'] },
    { name: 'passes other commands', steps: [{ shell: 'make' }] },
  ],
);
