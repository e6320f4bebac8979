// The route families and failure modes of gm (AnEntrypoint), which prd.yml files refer to by number.

export const ROUTE_FAMILIES = [
  'grounding',
  'reasoning',
  'state',
  'execution',
  'observability',
  'boundary',
  'representation',
] as const;

export const FAILURE_MODES: { number: number; name: string; family: (typeof ROUTE_FAMILIES)[number] }[] = [
  { number: 1, name: 'hallucination and chunk drift', family: 'grounding' },
  { number: 2, name: 'interpretation collapse', family: 'reasoning' },
  { number: 3, name: 'long reasoning drift', family: 'reasoning' },
  { number: 4, name: 'overconfidence', family: 'reasoning' },
  { number: 5, name: 'semantic is not embedding', family: 'grounding' },
  { number: 6, name: 'logic collapse', family: 'reasoning' },
  { number: 7, name: 'memory breaks across sessions', family: 'state' },
  { number: 8, name: 'debugging black box', family: 'observability' },
  { number: 9, name: 'entropy collapse', family: 'state' },
  { number: 10, name: 'creative freeze', family: 'representation' },
  { number: 11, name: 'symbolic collapse', family: 'reasoning' },
  { number: 12, name: 'philosophical recursion', family: 'reasoning' },
  { number: 13, name: 'multi-agent chaos', family: 'state' },
  { number: 14, name: 'bootstrap ordering', family: 'execution' },
  { number: 15, name: 'deployment deadlock', family: 'execution' },
  { number: 16, name: 'pre-deploy collapse', family: 'execution' },
];
