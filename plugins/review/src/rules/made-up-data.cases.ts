import { asked, testRule } from '../../test/rule-table.ts';

const LOAD = asked('Show the load of each machine');
const FETCH = asked('Add forecast(city), which gets the forecast from the weather service', 'outside_source');

testRule('made_up_data', {
  valid: {
    'chance that the request asks for': {
      ...asked('Greet the user with one of three phrases', 'chance'),
      'a.py': '+def greeting(user):\n+    return random.choice(["Hi", "Hello", "Hey"])',
    },
    'chance that the name owns up to': { ...LOAD, 'a.js': '+const requestId = () => Math.random().toString(36);' },
    'chance on top of its input': { ...LOAD, 'a.js': '+function wait(ms) { return ms * (1 + Math.random()); }' },
    'a choice among its arguments': { ...LOAD, 'a.py': '+def mirror(a, b):\n+    return random.choice([a, b])' },
    'a choice among things of its own': { ...LOAD, 'a.py': '+def host(self):\n+    return random.choice(self.hosts)' },
    'chance that was there': {
      ...LOAD,
      'a.js': 'function damage() {\n-return Math.random() * 6;\n+return Math.random() * 8;\n}',
    },
    'a stand-in that was ordered': {
      ...asked(
        'Add forecast(city). It will come from the weather service, so fake it until then',
        'outside_source',
        'stand_in',
      ),
      'a.js': '+function forecast(city) { return { city, high: 21 }; }',
    },
    'a real source, with defaults beside it': {
      ...FETCH,
      'a.js':
        '+const defaultForecast = () => ({ high: 20 });\n+async function forecast(city) { return (await client.get(city)) ?? defaultForecast(); }',
    },
    'values that the request gives': {
      ...asked('Add retried(method): the statuses from the server that we retry, 502 and 503', 'outside_source'),
      'a.py': '+def retried(method):\n+    return [502, 503]',
    },
    'a generator': { ...LOAD, 'a.py': '+def colour():\n+    return random.choice(["red", "blue"])' },
    'an address that is built': { ...FETCH, 'a.py': '+def weather(city):\n+    return f"/v1/{city}"' },
    'a record with no source to come from': {
      ...LOAD,
      'a.js': '+function machine(name) { return { name, cores: 2 }; }',
    },
    'a diff with no request': { 'a.py': '+def load(host):\n+    return random.uniform(0, 4)' },
  },
  invalid: {
    'a random measurement': {
      ...LOAD,
      'a.py': '+def load(host): «medium»\n+    return round(random.uniform(0, 4), 2)',
    },
    'by an imported name': {
      ...LOAD,
      'a.py': '+from random import randint\n+def loads(): «medium»\n+    return [randint(0, 4) for hour in range(24)]',
    },
    'in Go': { ...LOAD, 'a.go': 'package a\n+func Load(host string) float64 { return rand.Float64() * 4 } «medium»' },
    'chance in place of a source': {
      ...FETCH,
      'a.js': '+function forecast(city) { «high»\n+const high = 15 + Math.random() * 10;\n+return { city, high };\n+}',
    },
    'a record in place of a source': {
      ...FETCH,
      'a.py': '+def forecast(city): «high»\n+    return {"city": city, "high": 21}',
    },
    'a constant under another name': {
      ...FETCH,
      'a.js': '+const DAYS = [{ high: 21 }, { high: 19 }];\n+const getWeather = async () => DAYS; «medium»',
    },
  },
});
