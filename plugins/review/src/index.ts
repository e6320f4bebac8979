import { definePlugin } from '@keelson/plugin-kit';

export default definePlugin({ name: 'review' });
