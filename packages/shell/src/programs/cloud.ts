// Infrastructure tools. Cloud clients have thousands of subcommands, so they are told apart by the verb.
import type { Program } from '../program.ts';
import { CHANGE, DRY, loses, READ, type Table, UNKNOWN, WRITE } from './rows.ts';

const GONE = loses('infrastructure');
/** The verb comes before the first flag that follows a subcommand, so a flag's value is never taken for one. */
const verb = (verbs: string): string =>
  `^(--?[\\w-]+(=\\S+| [^-\\s]\\S*)? ){0,4}([a-z][\\w:-]* ){0,4}(\\w+:)?(${verbs})( |$)`;
const byVerb = (): Program => ({
  ...UNKNOWN,
  helps: true,
  matching: {
    [verb('list|ls|show|describe|status|logs|whoami|version|info|get-value')]: READ,
    [verb('create|update|set|add|deploy|run|cp|mv|rsync|ssh|exec|download|pull')]: UNKNOWN,
    [verb('delete|destroy|purge|rm|rb')]: GONE,
    'pg:reset': loses('data'),
  },
  when: { '--dry-run --dryrun': { loses: '' } },
});

export const cloud = (): Table => ({
  'terraform tofu terragrunt': {
    longFlags: true,
    options: { '-chdir': 'folder' },
    commands: {
      'show output validate version graph': READ,
      fmt: { ...CHANGE, when: { '-check': DRY }, matching: { '-write=false': DRY } },
      destroy: { ...UNKNOWN, loses: 'infrastructure' },
      // An apply that nobody reviews may replace or remove anything.
      apply: { ...UNKNOWN, when: { '-destroy -auto-approve --auto-approve -replace': { loses: 'infrastructure' } } },
      state: { ...CHANGE, commands: { 'list show pull': READ, 'rm push': GONE } },
      workspace: { ...WRITE, commands: { 'list show': READ, delete: GONE } },
      'run-all': { ...UNKNOWN, commands: { destroy: GONE } },
    },
  },
  aws: {
    ...UNKNOWN,
    valued: '--profile --region --output --endpoint-url --query',
    matching: {
      '^(--\\S+ \\S+ )*[\\w-]+ ((describe|list)-[\\w-]+|get-(caller-identity|parameters?|function|item|role|policy|log-events|bucket-[\\w-]+)|filter-log-events|tail|scan|query|list|help)( |$)':
        READ,
      '^(--\\S+ \\S+ )*[\\w-]+ (delete|terminate|purge|batch-delete|schedule-key-deletion)\\b(?!-message|.*--dry-run)':
        GONE,
    },
    commands: {
      s3: {
        ...CHANGE,
        commands: {
          'ls presign': READ,
          'rm rb': { ...loses('data'), when: { '--dryrun': DRY } },
          sync: { ...CHANGE, when: { '--delete': { loses: 'data' }, '--dryrun': DRY } },
        },
      },
    },
  },
  'gcloud gsutil bq az doctl heroku fly flyctl vercel netlify wrangler firebase railway eksctl pulumi cdk sam':
    byVerb(),
  'serverless sls': { ...UNKNOWN, commands: { remove: GONE } },
  rclone: {
    ...CHANGE,
    commands: {
      'ls lsd lsl lsf lsjson size cat listremotes': READ,
      'delete purge sync': { ...CHANGE, loses: 'data', when: { '-n --dry-run': DRY } },
    },
  },
});
