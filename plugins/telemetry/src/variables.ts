// The standard OTEL_* variables.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Context } from '@keelson/plugin-kit';
import { decodeText } from '@keelson/workspace/decode';

type Setting = Pick<Context, 'env' | 'project'>;

export const variablesFile = ({ project }: Setting): string => join(project.home, 'telemetry.env');
export const outcomeFile = ({ project }: Setting): string => join(project.home, 'telemetry-last.json');

/** A host may keep its own OTEL_* variables from hooks, so the user's file can supply them. No project can. */
export function variablesOf(setting: Setting): NodeJS.ProcessEnv {
  const file = variablesFile(setting);
  const saved = existsSync(file) ? parseEnv(decodeText(readFileSync(file))) : {};
  const set = (variables: object) => Object.entries(variables).filter(([, value]) => value !== '');
  return Object.fromEntries([...set(saved).filter(([name]) => name.startsWith('OTEL_')), ...set(setting.env)]);
}

/** Undefined when nothing is to be sent. Unlike the SDK, this assumes no collector on localhost. */
export function endpointIn(env: NodeJS.ProcessEnv): string | undefined {
  const exporters = (env.OTEL_TRACES_EXPORTER ?? 'otlp').toLowerCase().split(/\s*,\s*/);
  if (env.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true' || !exporters.includes('otlp')) return undefined;
  return (env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? env.OTEL_EXPORTER_OTLP_ENDPOINT)?.trim() || undefined;
}

export const isWebAddress = (endpoint: string): boolean => /^https?:\/\//i.test(endpoint) && URL.canParse(endpoint);
