// The only file that loads the OpenTelemetry SDK, which reads its own variables.
import {
  type Context,
  defaultTextMapGetter,
  ROOT_CONTEXT,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  RandomIdGenerator,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import type { SpanTree } from './spans.ts';
import type { LastExport } from './status.ts';
import { endpointIn, isWebAddress } from './variables.ts';

const SPANS_IN_A_REQUEST = 512;

const EXPORTERS = {
  'http/protobuf': () => import('@opentelemetry/exporter-trace-otlp-proto'),
  'http/json': () => import('@opentelemetry/exporter-trace-otlp-http'),
};

function record(tree: SpanTree, tracer: Tracer, parent: Context): void {
  const span = tracer.startSpan(tree.name, { startTime: new Date(tree.start), attributes: tree.attributes }, parent);
  for (const { name, at, attributes } of tree.events ?? []) span.addEvent(name, attributes, new Date(at));
  if (tree.failed) span.setStatus({ code: SpanStatusCode.ERROR });
  for (const child of tree.children) record(child, tracer, trace.setSpan(parent, span));
  span.end(new Date(tree.end));
}

export async function exportTrees(trees: SpanTree[], traceId: string): Promise<Omit<LastExport, 'v' | 'at' | 'pid'>> {
  const { env } = process;
  // The SDK would fall back to localhost.
  if (!isWebAddress(endpointIn(env) ?? '')) return { problem: 'endpoint' };
  const protocol = env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? env.OTEL_EXPORTER_OTLP_PROTOCOL ?? 'http/protobuf';
  if (protocol !== 'http/protobuf' && protocol !== 'http/json') return { problem: 'protocol', cause: protocol };

  // The run is over, so its spans are gathered first: a batching processor would drop those past its queue.
  const gathered = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': 'keelson' }))
      .merge(detectResources({ detectors: [envDetector] })),
    idGenerator: { generateTraceId: () => traceId, generateSpanId: new RandomIdGenerator().generateSpanId },
    spanProcessors: [new SimpleSpanProcessor(gathered)],
  });
  const carrier = { traceparent: env.TRACEPARENT, tracestate: env.TRACESTATE };
  const parent = new W3CTraceContextPropagator().extract(ROOT_CONTEXT, carrier, defaultTextMapGetter);
  for (const tree of trees) record(tree, provider.getTracer('keelson'), parent);
  await provider.forceFlush();

  const spans = gathered.getFinishedSpans();
  const exporter = new (await EXPORTERS[protocol]()).OTLPTraceExporter();
  for (let from = 0; from < spans.length; from += SPANS_IN_A_REQUEST) {
    await new Promise<void>((sent, failed) =>
      exporter.export(spans.slice(from, from + SPANS_IN_A_REQUEST), ({ code, error }) =>
        code === 0 ? sent() : failed(error),
      ),
    );
  }
  return { spans: spans.length, traceId: spans[0]?.spanContext().traceId };
}
