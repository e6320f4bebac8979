import { defineMessages } from '@keelson/plugin-kit';

export const questions = defineMessages('intake', {
  scope: 'This could be a few small fixes or a broad rework. How far should it go?',
  small: 'Small, safe fixes',
  smallMeans: 'Make only small changes that keep behaviour and structure as they are.',
  propose: 'Propose first',
  proposeMeans: 'List the most useful improvements, and change nothing yet.',
  broad: 'Broad rework',
  broadMeans: 'Restructure where it helps, even if the diff is large.',

  target: 'Where should the rework happen?',
  areaMeans: 'Change nothing outside {area}.',
  everywhere: 'The whole project',
  everywhereMeans: 'Any part of the project may change.',

  risk: 'Deleted data may not come back, and the request does not say exactly which. How should it go?',
  preview: 'Show me first',
  previewMeans: 'List what would be deleted, and delete nothing yet.',
  backup: 'Back up, then delete',
  backupMeans: 'Save a copy that can be restored before anything is deleted.',
  outright: 'Delete outright',
  outrightMeans: 'Delete with no copy.',

  direction: 'This could be a patch or a rewrite. Which one?',
  patch: 'Patch it',
  patchMeans: 'Make the smallest change that fixes the problem.',
  rewrite: 'Rewrite it',
  rewriteMeans: 'Replace the code, and keep what its callers rely on.',
});
