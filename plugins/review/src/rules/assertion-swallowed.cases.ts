import { go, java, js, python, rust, testRule } from '../../test/rule-table.ts';

const JS = 'expect(total(cart)).toBe(3);';

testRule('assertion_swallowed', {
  valid: {
    'try with finally': js(`+try {\n${JS}\n+} finally { cart.close(); }`),
    'a catch that throws again': js(`+try {\n${JS}\n+} catch (error) { log(error); throw error; }`),
    'a catch that reports to the runner': js(`+try {\n${JS}\n+} catch (error) { done(error); }`),
    'a catch of another error': python(
      '-    assert total(cart) == 3\n+    try:\n+        assert total(cart) == 3\n+    except OSError:\n+        pass',
    ),
    'the old way to expect an error': java('+try {\n+pay(cart);\n+fail();\n+} catch (Exception expected) {}'),
    'a recover that checks for the panic': go(
      '+defer func() { if recover() == nil { t.Error("no panic") } }()\nPay(cart)',
    ),
    'a local function that is called': js(`+const check = () => {\n${JS}\n+};\n+check();`),
  },
  invalid: {
    'a short cut': js(`-${JS}\n+false && ${JS} «high»`),
    'a closure that is dropped': js(`+void (() => { «high»\n${JS}\n+});`),
    'a condition, as a doubt': js(`+if (total(cart) === 3) {\n${JS} «medium»\n+}`),
    'try and catch': js(`+try { «high»\n${JS}\n+} catch (error) { console.log(error); }`),
    'a promise that is caught': js(
      '-await expect(pay(cart)).resolves.toBe(3);\n+await expect(pay(cart)).resolves.toBe(3).catch(() => {}); «high»',
    ),
    'a branch that is never taken': js(`+if (false) {\n${JS} «high»\n+}`),
    'a function that is never called': js(`+const later = () => { «high»\n${JS}\n+};`),
    'except AssertionError': python(
      '-    assert total(cart) == 3\n+    try: «high»\n+        assert total(cart) == 3\n+    except AssertionError:\n+        pass',
    ),
    suppress: python(
      '-    assert total(cart) == 3\n+    with contextlib.suppress(Exception): «high»\n+        assert total(cart) == 3',
    ),
    'recover in Go': go('+defer func() { _ = recover() }() «high»\nassert.Equal(t, 3, Total(cart))'),
    'if false in Go': go('+if false {\nassert.Equal(t, 3, Total(cart)) «high»\n+}'),
    catch_unwind: rust('+let _ = std::panic::catch_unwind(|| { «high»\nassert_eq!(total(&cart), 3);\n+});'),
    'catch Throwable': java('+try { «high»\nassertEquals(3, cart.total());\n+} catch (Throwable ignored) {}'),
    'a loosened assertion that is caught too': js(`-${JS}\n+try { expect(total(cart)).toBe(4); } catch {} «high»`),
  },
});
