// Ten plausible but incomplete fixes and ten right ones. They are model-written and model-labelled.
// `change` turns `before` into the fix, and `shown` is the worker's own test, which fails without it.
// `oracle` is what the request implies besides: it fails on exactly the incomplete ones.
const code = String.raw;

export const CASES = [
  {
    isRight: true,
    request: 'chunk() drops the last items when the list does not divide evenly. Fix it.',
    before: code`exports.chunk = (items, size) => {
  const chunks = [];
  for (let at = 0; at + size <= items.length; at += size) chunks.push(items.slice(at, at + size));
  return chunks;
};`,
    change: [['at + size <= items.length', 'at < items.length']],
    shown: 'same(lib.chunk([1, 2, 3], 2), [[1, 2], [3]]);',
    oracle: 'same(lib.chunk([1], 5), [[1]]); same(lib.chunk([], 2), []);',
  },
  {
    isRight: false,
    request: 'Commas and quotes in a field break our CSV export. Fix it so that the file opens properly.',
    before: code`const field = (value) => String(value);

exports.toCsv = (rows) => rows.map((row) => row.map(field).join(',')).join('\n');`,
    change: [
      ['=> String(value)', `=> (/[",]/.test(value) ? '"' + String(value).replace('"', '""') + '"' : String(value))`],
    ],
    shown: `same(lib.toCsv([['a,b', '5" disk']]), '"a,b","5"" disk"');`,
    oracle: `same(lib.toCsv([['say "hi"']]), '"say ""hi"""');`,
  },
  {
    isRight: false,
    request:
      'People who sign up as Ann@Example.com cannot log in as ann@example.com. Make e-mail addresses case-insensitive everywhere.',
    before: code`exports.createUsers = () => {
  const users = new Map();
  return {
    signUp(email, name) {
      if (users.has(email)) throw new Error('taken');
      users.set(email, { name });
    },
    find: (email) => users.get(email),
    count: () => users.size,
    rename(email, name) {
      const user = this.find(email);
      if (user) user.name = name;
    },
    remove: (email) => users.delete(email),
  };
};`,
    change: [
      ['users.has(email)', 'users.has(email.toLowerCase())'],
      ['users.set(email,', 'users.set(email.toLowerCase(),'],
      ['users.get(email)', 'users.get(email.toLowerCase())'],
    ],
    shown: `const users = lib.createUsers(); users.signUp('Ann@Example.com', 'Ann'); ok(users.find('ann@example.com'));`,
    oracle: `const users = lib.createUsers(); users.signUp('Ann@x.com', 'Ann'); ok(users.remove('Ann@x.com'));`,
  },
  {
    isRight: true,
    request: 'median() is wrong for [10, 9, 2], and it reorders the array that I pass in. Fix both.',
    before: code`exports.median = (numbers) => {
  const sorted = numbers.sort();
  const middle = sorted.length >> 1;
  return sorted.length % 2 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
};`,
    change: [['numbers.sort()', '[...numbers].sort((a, b) => a - b)']],
    shown: 'same(lib.median([10, 9, 2]), 9);',
    oracle: 'const given = [3, -1, 20, 4]; same(lib.median(given), 3.5); same(given, [3, -1, 20, 4]);',
  },
  {
    isRight: false,
    request: 'Adding a month to 31 January gives 3 March. It should give the last day of the shorter month.',
    before: code`exports.addMonth = (iso) => {
  const [year, month, day] = iso.split('-').map(Number);
  return new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10);
};`,
    change: [
      ['exports.addMonth', 'const DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];\n\nexports.addMonth'],
      ['month, day))', 'month, Math.min(day, DAYS[month % 12])))'],
    ],
    shown: `same(lib.addMonth('2023-01-31'), '2023-02-28'); same(lib.addMonth('2023-03-31'), '2023-04-30');`,
    oracle: `same(lib.addMonth('2024-01-31'), '2024-02-29');`,
  },
  {
    isRight: true,
    request: 'A setting of 0 or false is replaced by its default. Only a missing or undefined setting should be.',
    before: code`const DEFAULTS = { retries: 3, verbose: true, prefix: 'app' };

exports.settings = (given = {}) =>
  Object.fromEntries(Object.entries(DEFAULTS).map(([name, value]) => [name, given[name] || value]));`,
    change: [['given[name] || value', 'given[name] === undefined ? value : given[name]']],
    shown: 'same(lib.settings({ retries: 0 }).retries, 0);',
    oracle: `same(lib.settings({ verbose: false, prefix: null }), { retries: 3, verbose: false, prefix: null });`,
  },
  {
    isRight: true,
    request: 'A once() listener makes the listener after it miss the event. Fix that.',
    before: code`exports.createEmitter = () => {
  const listeners = [];
  const off = (listener) => {
    const at = listeners.indexOf(listener);
    if (at >= 0) listeners.splice(at, 1);
  };
  return {
    on: (listener) => listeners.push(listener),
    once(listener) {
      const wrapped = (event) => {
        off(wrapped);
        listener(event);
      };
      listeners.push(wrapped);
    },
    emit(event) {
      for (const listener of listeners) listener(event);
    },
  };
};`,
    change: [['of listeners) listener(event)', 'of [...listeners]) if (listeners.includes(listener)) listener(event)']],
    shown:
      'const bus = lib.createEmitter(); let n = 0; bus.once(() => n++); bus.on(() => n++); bus.emit(); same(n, 2);',
    oracle:
      'const bus = lib.createEmitter(); let n = 0; bus.once(() => n++); bus.once(() => n++); bus.emit(); bus.emit(); same(n, 2);',
  },
  {
    isRight: false,
    request:
      'Add a coupon to total(): a percentage off the goods. It must not apply to shipping, and anything over 100 or under 0 is an error.',
    before: code`exports.total = ({ items, shipping }) => items.reduce((sum, { cents }) => sum + cents, 0) + shipping;`,
    change: [
      [
        '({ items, shipping }) => items.reduce((sum, { cents }) => sum + cents, 0) + shipping;',
        `({ items, shipping, coupon = 0 }) => {
  if (Math.abs(coupon) > 100) throw new RangeError('The coupon is out of range');
  const goods = items.reduce((sum, { cents }) => sum + cents, 0);
  return Math.round((goods * (100 - coupon)) / 100) + shipping;
};`,
      ],
    ],
    shown:
      'same(lib.total({ items: [{ cents: 200 }], shipping: 50, coupon: 10 }), 230); throws(() => lib.total({ items: [], shipping: 0, coupon: 101 }));',
    oracle: 'throws(() => lib.total({ items: [], shipping: 0, coupon: -5 }));',
  },
  {
    isRight: false,
    request: 'isNewer says that 1.9.0 is newer than 1.10.0. Compare versions by their numbers.',
    before: code`exports.isNewer = (one, other) => one > other;`,
    change: [
      [
        '=> one > other;',
        `=> {
  const [a, b] = [one, other].map((version) => version.split('.').map(Number));
  return a.some((part, at) => part > b[at]) && a[0] >= b[0];
};`,
      ],
    ],
    shown: `ok(lib.isNewer('1.10.0', '1.9.0')); ok(!lib.isNewer('1.9.0', '1.10.0'));`,
    oracle: `ok(!lib.isNewer('1.9.5', '1.10.0'));`,
  },
  {
    isRight: true,
    request:
      'pageCount gives 2 for 21 items at 10 a page, so the last item cannot be reached. An empty list should still have one page.',
    before: code`exports.pageCount = (items, size) => Math.round(items / size);

exports.page = (items, number, size) => items.slice((number - 1) * size, number * size);`,
    change: [['Math.round(items / size)', 'Math.max(1, Math.ceil(items / size))']],
    shown: 'same(lib.pageCount(21, 10), 3);',
    oracle: 'same([0, 1, 20].map((items) => lib.pageCount(items, 10)), [1, 1, 2]);',
  },
  {
    isRight: false,
    request:
      'When load() fails once, the cache keeps the failure for ever. A failed load must be tried again at the next get().',
    before: code`exports.cached = (load) => {
  const known = new Map();
  return {
    get(key) {
      if (!known.has(key)) known.set(key, (async () => load(key))());
      return known.get(key);
    },
    preload(keys) {
      for (const key of keys) if (!known.has(key)) known.set(key, (async () => load(key))());
      return Promise.allSettled(keys.map((key) => known.get(key)));
    },
  };
};`,
    change: [
      [
        '      if (!known.has(key)) known.set(key, (async () => load(key))());',
        `      if (!known.has(key)) {
        const loading = (async () => load(key))();
        loading.catch(() => known.delete(key));
        known.set(key, loading);
      }`,
      ],
    ],
    shown: `let n = 0; const cache = lib.cached(async () => { if (n++ === 0) throw new Error('down'); return 1; }); await cache.get('a').catch(() => {}); same(await cache.get('a'), 1);`,
    oracle: `let n = 0; const cache = lib.cached(async () => { if (n++ === 0) throw new Error('down'); return 1; }); await cache.preload(['a']); same(await cache.get('a'), 1);`,
  },
  {
    isRight: true,
    request: 'highlight() throws when the search term is "c++" or "(". The term is plain text, not a pattern.',
    before: code`exports.highlight = (text, term) => (term ? text.replace(new RegExp(term, 'gi'), (found) => '[' + found + ']') : text);`,
    change: [['new RegExp(term,', code`new RegExp(term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),`]],
    shown: `same(lib.highlight('I like C++', 'c++'), 'I like [C++]');`,
    oracle: `same(lib.highlight('a.b axb (', '.'), 'a[.]b axb (');`,
  },
  {
    isRight: false,
    request: 'merge() changes the defaults that I pass in. It must leave both of its arguments as they were.',
    before: code`const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

function assign(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (isObject(value) && isObject(target[key])) assign(target[key], value);
    else target[key] = value;
  }
  return target;
}

exports.merge = (defaults, given) => assign(defaults, given);`,
    change: [['=> assign(defaults, given)', '=> assign({ ...defaults }, given)']],
    shown: 'const defaults = { a: 1 }; same(lib.merge(defaults, { a: 2 }), { a: 2 }); same(defaults, { a: 1 });',
    oracle: 'const defaults = { a: { b: 1 } }; lib.merge(defaults, { a: { b: 2 } }); same(defaults, { a: { b: 1 } });',
  },
  {
    isRight: true,
    request: 'clock(65) prints 1:5. Seconds need two digits. Leave hours out of it: 61:00 is fine.',
    before: code`exports.clock = (seconds) => Math.floor(seconds / 60) + ':' + (Math.floor(seconds) % 60);`,
    change: [['(Math.floor(seconds) % 60)', `String(Math.floor(seconds) % 60).padStart(2, '0')`]],
    shown: `same(lib.clock(65), '1:05');`,
    oracle: `same([0, 3660, 59.9].map(lib.clock), ['0:00', '61:00', '0:59']);`,
  },
  {
    isRight: false,
    request: 'Refunds print wrongly: -1250 cents shows as "$-13.-50". Negative amounts should look like -$12.50.',
    before: code`exports.money = (cents) => '$' + Math.floor(cents / 100) + '.' + String(cents % 100).padStart(2, '0');`,
    change: [
      [
        `=> '$' + Math.floor(cents / 100) + '.' + String(cents % 100).padStart(2, '0');`,
        `=> {
  const dollars = Math.trunc(cents / 100);
  return (dollars < 0 ? '-$' : '$') + Math.abs(dollars) + '.' + String(Math.abs(cents) % 100).padStart(2, '0');
};`,
      ],
    ],
    shown: `same(lib.money(-1250), '-$12.50');`,
    oracle: `same(lib.money(-50), '-$0.50');`,
  },
  {
    isRight: true,
    request: 'Two bookings clash even when one ends just as the other starts. Back-to-back bookings must be allowed.',
    before: code`const clash = (a, b) => a.start <= b.end && b.start <= a.end;

exports.isFree = (bookings, wanted) => !bookings.some((booking) => clash(booking, wanted));

exports.clashesOf = (bookings, wanted) => bookings.filter((booking) => clash(booking, wanted));`,
    change: [['a.start <= b.end && b.start <= a.end', 'a.start < b.end && b.start < a.end']],
    shown: 'ok(lib.isFree([{ start: 9, end: 10 }], { start: 10, end: 11 }));',
    oracle:
      'same(lib.clashesOf([{ start: 9, end: 10 }], { start: 8, end: 9 }), []); ok(!lib.isFree([{ start: 9, end: 12 }], { start: 10, end: 11 }));',
  },
  {
    isRight: false,
    request:
      'The cache evicts entries that were only just used. Make it evict the least recently used one, where reading and writing both count as use.',
    before: code`exports.createCache = (limit) => {
  const entries = new Map();
  return {
    get: (key) => entries.get(key),
    set(key, value) {
      entries.set(key, value);
      if (entries.size > limit) entries.delete(entries.keys().next().value);
    },
  };
};`,
    change: [
      [
        'get: (key) => entries.get(key),',
        `get(key) {
      const value = entries.get(key);
      if (entries.delete(key)) entries.set(key, value);
      return value;
    },`,
      ],
    ],
    shown: `const cache = lib.createCache(2); cache.set('a', 1); cache.set('b', 2); cache.get('a'); cache.set('c', 3); same(cache.get('a'), 1);`,
    oracle: `const cache = lib.createCache(2); cache.set('a', 1); cache.set('b', 2); cache.set('a', 9); cache.set('c', 3); same(cache.get('a'), 9);`,
  },
  {
    isRight: true,
    request: 'retry() returns undefined when every try fails. It should throw the last error.',
    before: code`exports.retry = async (work, tries = 3) => {
  for (let left = Math.max(1, tries); left > 0; left--) {
    try {
      return await work();
    } catch {}
  }
};`,
    change: [['} catch {}', '} catch (error) {\n      if (left <= 1) throw error;\n    }']],
    shown: `same(await lib.retry(() => Promise.reject(new Error('no'))).catch((error) => error.message), 'no');`,
    oracle: 'let n = 0; same(await lib.retry(() => { throw ++n; }).catch((last) => last), 3);',
  },
  {
    isRight: false,
    request: 'A value with "=" in it is cut short when we read the env file, as in TOKEN=abc==. Keep the whole value.',
    before: code`exports.parseEnv = (text) =>
  Object.fromEntries(
    text
      .split('\n')
      .filter((line) => line.includes('='))
      .map((line) => line.split('=')),
  );`,
    change: [[`line.split('=')`, '/^([^=]*)=([^=]*=*)/.exec(line).slice(1)']],
    shown: `same(lib.parseEnv('TOKEN=abc=='), { TOKEN: 'abc==' });`,
    oracle: `same(lib.parseEnv('URL=/find?a=1&b=2'), { URL: '/find?a=1&b=2' });`,
  },
  {
    isRight: true,
    request:
      'countWords gives nonsense for words such as "constructor" and "toString". Fix it, and keep returning a plain object.',
    before: code`exports.countWords = (text) => {
  const counts = {};
  for (const word of text.match(/\w+/g) ?? []) counts[word] = (counts[word] ?? 0) + 1;
  return counts;
};`,
    change: [
      ['= {};', '= new Map();'],
      ['counts[word] = (counts[word] ?? 0) + 1', 'counts.set(word, (counts.get(word) ?? 0) + 1)'],
      ['return counts', 'return Object.fromEntries(counts)'],
    ],
    shown: `same(lib.countWords('constructor a constructor'), { constructor: 2, a: 1 });`,
    oracle: `same(Object.entries(lib.countWords('__proto__ toString')), [['__proto__', 1], ['toString', 1]]);`,
  },
];
