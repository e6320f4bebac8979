import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('telemetry', {
  off: 'No traces are sent. Set OTEL_EXPORTER_OTLP_ENDPOINT, in the environment or in {file}, and check that OTEL_SDK_DISABLED and OTEL_TRACES_EXPORTER do not turn them off.',
  on: 'Traces go to {endpoint}.',
  nothingYet: 'Nothing has been sent yet. A run is sent when it closes.',
  sent: 'The last export, at {at}, sent {count|# span|# spans} of trace {traceId}.',
  failed: 'The last export, at {at}, failed: {cause}',
  timeout: 'The last export, at {at}, was given up: the collector did not answer.',
  protocol:
    'The last export, at {at}, failed: {cause} is not supported. Set OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf or http/json.',
  endpoint: 'The last export, at {at}, failed: the endpoint must be a URL that starts with http:// or https://.',
});
