import { annotationsOf } from './annotations.ts';
import type { Result } from './result.ts';

const uriOf = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** SARIF 2.1.0. */
export function sarif(result: Result): string {
  const annotations = annotationsOf(result);
  const rules = [...new Set(annotations.map(({ code }) => code))];
  const results = annotations.map(({ code, level, message, file, line, accepted }) => {
    // Code scanning refuses a result with no place, so one about the whole change is put on its first file.
    const path = file ?? result.files[0];
    const region = { startLine: (file && line) || 1 };
    return {
      ...{ ruleId: code, ruleIndex: rules.indexOf(code), level, message: { text: message } },
      locations: path
        ? [{ physicalLocation: { artifactLocation: { uri: uriOf(path), uriBaseId: '%SRCROOT%' }, region } }]
        : [],
      ...(accepted !== undefined && {
        suppressions: [{ kind: 'external', status: 'accepted', justification: accepted }],
      }),
    };
  });
  const driver = {
    name: 'Keelson',
    rules: rules.map((id) => ({ id, shortDescription: { text: id.replaceAll('_', ' ') } })),
  };
  const notifications = result.problems.map((text) => ({ level: 'warning', message: { text } }));
  const run = {
    tool: { driver },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    results,
    properties: { verdict: result.verdict },
  };
  return JSON.stringify(
    { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
    null,
    2,
  );
}
