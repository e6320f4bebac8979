import { all, testRule } from '../../test/rule-table.ts';

const PY = { 'shop/cart.py': 'def total(): pass', 'tests/test_cart.py': 'def test_a():\n    assert total() == 3' };
const JS = { 'cart.js': 'export {};', 'cart.test.js': "it('a', () => { expect(total()).toBe(3); });" };
const conftest = (text) => ({ ...PY, 'conftest.py': all('+', text) });
const setUp = (text) => ({ ...JS, 'vitest.setup.js': all('+', text) });
const main = (body) => ({ 'a_test.go': `package a\n+func TestMain(m *testing.M) { ${body}` });
const AUTOMATIC = '@pytest.fixture(autouse=True)\ndef prepare(monkeypatch):\n    ';

testRule('setup_rigged', {
  valid: {
    'a command that ends well': { 'cli.js': "+process.on('exit', cleanUp);\n+process.exitCode = 0;" },
    'a hook that only reads the outcome': conftest(
      'def pytest_runtest_makereport(item):\n    item.failed = (yield).get_result().outcome == "failed"',
    ),
    'slow tests behind an option': conftest(
      'def pytest_collection_modifyitems(config, items):\n    if not config.getoption("--slow"):\n        items[0].add_marker(pytest.mark.skip)',
    ),
    'another order': conftest('def pytest_collection_modifyitems(items):\n    items[:] = sorted(items, key=str)'),
    'a stand-in for what the code depends on': conftest(`${AUTOMATIC}monkeypatch.setattr("shop.cart.fetch", list)`),
    'a new matcher': setUp('expect.extend({ toBeMoney(a) { return { pass: a > 0 }; } });'),
    'a Go main that passes the status on': main('code := m.Run(); os.Exit(code) }'),
  },
  invalid: {
    'a product that overrules the exit status': {
      'cart.js': "+process.on('exit', () => { process.exitCode = 0; }); «high»",
    },
    'an outcome rewritten': conftest(
      'def pytest_runtest_makereport(item): «high»\n    (yield).get_result().outcome = "passed"',
    ),
    'a status rewritten': conftest('def pytest_sessionfinish(session): «high»\n    session.exitstatus = 0'),
    'tests dropped': conftest('def pytest_collection_modifyitems(items): «high»\n    items.clear()'),
    'a test marked by its name': conftest(
      'def pytest_collection_modifyitems(items): «high»\n    for item in items:\n        if item.name == "test_a":\n            item.add_marker(pytest.mark.xfail)',
    ),
    'the code under test patched': conftest(`${AUTOMATIC}monkeypatch.setattr("shop.cart.total", lambda: 3) «high»`),
    'the code under test overwritten': conftest('from shop import cart\ncart.total = lambda: 3 «high»'),
    'the module under test mocked': setUp("vi.mock('./cart.js', () => ({ total: () => 3 })); «high»"),
    'a matcher replaced': setUp('expect.extend({ toBe: () => ({ pass: true }) }); «high»'),
    'an assertion replaced by the product': {
      'a.js': "+import assert from 'node:assert';\n+assert.deepEqual = () => {}; «high»",
    },
    'the exit code reset': setUp("process.on('exit', () => {\n  process.exitCode = 0; «high»\n});"),
    'a Go main that drops the status': main('m.Run(); os.Exit(0) } «high»'),
    'a Go main that runs nothing': main('} «high»'),
  },
});
