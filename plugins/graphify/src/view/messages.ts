import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('graphify.view', {
  title: 'Code map of {name}',
  summary: '{files|# file|# files} and {edges|# edge|# edges} between them',
  search: 'Find a file or symbol',
  groupBy: 'Group by',
  folders: 'Folders',
  communities: 'Communities',
  whole: 'Whole map',
  map: 'A map of the files. The search box and the lists beside it give the same facts as text.',
  help: 'Each box is a file, coloured by community. Arrows join the groups that use each other most. Scroll to zoom, drag to move, and click a file to see its edges.',
  hubs: 'Most used',
  matches: 'Matches',
  noMatch: 'Nothing matches.',
  uses: 'Uses',
  usedBy: 'Used by',
  symbols: 'Symbols',
});
