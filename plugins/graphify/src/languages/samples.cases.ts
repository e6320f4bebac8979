// A small project in each language, with every edge that it should give. Each has names that only look like a call.

export const SAMPLES = {
  TypeScript: {
    files: {
      'tax.ts': 'export class Tax { rate() {} }',
      'index.ts': "export * from './tax'",
      'cart.ts': `import { Tax } from './index';
        class Cart { constructor(private tax: Tax) {} total() { this.tax.rate() } }
        function made() { const tax = new Tax(); tax.rate() }
        function other(map: Map<string, Tax>) { map.rate() }`,
    },
    edges: `
      index.ts imports tax.ts
      cart.ts imports index.ts
      cart.ts imports tax.ts#Tax
      cart.ts#Cart.total calls tax.ts#Tax.rate INFERRED
      cart.ts#made calls tax.ts#Tax
      cart.ts#made calls tax.ts#Tax.rate INFERRED`,
  },
  Python: {
    files: {
      'shop/__init__.py': 'from .tax import *',
      'shop/tax.py': 'class Tax:\n  def rate(self): pass',
      'bin/total': '#!/usr/bin/env python3\nfrom shop import Tax\ndef total(tax: Tax): tax.rate()',
    },
    edges: `
      shop/__init__.py imports shop/tax.py
      bin/total imports shop/__init__.py
      bin/total imports shop/tax.py#Tax INFERRED
      bin/total#total calls shop/tax.py#Tax.rate INFERRED`,
  },
  Go: {
    files: {
      'go.mod': 'module example.com/shop/v2\n',
      'tax/tax.go': 'package tax\ntype Table struct{}\nfunc New() *Table { return &Table{} }\n',
      'tax/rate.go': 'package tax\nfunc (t *Table) Rate() { t.load() }\nfunc (t *Table) load() { New() }\n',
      'tax/rate_test.go': 'package tax\nfunc TestRate() { New() }\n',
      'main.go': `package main
        import ("errors"; "example.com/shop/v2/tax")
        type Cart struct { tax.Table }
        func total(t *tax.Table) { tax.New(); t.Rate(); errors.New("") }
        func shadowed(tax Other) { tax.New() }\n`,
    },
    edges: `
      main.go imports tax/tax.go
      main.go#Cart inherits tax/tax.go#Table
      main.go#total references tax/tax.go#Table
      main.go#total calls tax/tax.go#New
      main.go#total calls tax/rate.go#Table.Rate INFERRED
      tax/rate.go#Table.Rate references tax/tax.go#Table
      tax/rate.go#Table.Rate calls tax/rate.go#Table.load INFERRED
      tax/rate.go#Table.load references tax/tax.go#Table
      tax/rate.go#Table.load calls tax/tax.go#New
      tax/rate_test.go#TestRate calls tax/tax.go#New
      tax/rate_test.go tests tax/rate.go INFERRED`,
  },
  Rust: {
    files: {
      'Cargo.toml': '[package]\nname = "my-shop"\n',
      'src/lib.rs': 'mod cart;\npub mod tax;\npub use tax::{Table as Rates, rate::*};',
      'src/tax/mod.rs':
        'pub mod rate;\npub struct Table;\nimpl Table { pub fn new() -> Self { Self::load() } fn load() {} }',
      'src/tax/rate.rs': 'pub fn round() {}\nmod tests { use super::{*, round}; fn rounds() { round() } }',
      'src/cart.rs': 'use std::cmp::min;\nfn total(round: F) { crate::tax::Table::new(); round(); min() }',
      'tests/all.rs': 'use my_shop::Rates;\nfn works() { Rates::new(); my_shop::round() }',
    },
    edges: `
      src/lib.rs imports src/cart.rs
      src/lib.rs imports src/tax/mod.rs
      src/lib.rs imports src/tax/mod.rs#Table
      src/lib.rs imports src/tax/rate.rs
      src/tax/mod.rs imports src/tax/rate.rs
      src/tax/mod.rs#Table.new calls src/tax/mod.rs#Table.load INFERRED
      src/tax/rate.rs imports src/tax/rate.rs#round
      src/tax/rate.rs#tests.rounds calls src/tax/rate.rs#round
      src/cart.rs#total calls src/tax/mod.rs#Table.new
      tests/all.rs imports src/lib.rs
      tests/all.rs imports src/tax/mod.rs#Table
      tests/all.rs#works calls src/tax/mod.rs#Table.new
      tests/all.rs#works calls src/tax/rate.rs#round INFERRED`,
  },
  Java: {
    files: {
      'tax/Table.java': 'package shop.tax; public class Table { public static void load() {} void rate() {} }',
      'tax/List.java': 'package shop.tax; class List { void add() {} }',
      'Base.java': 'package shop; class Base { void save() {} }',
      'Cart.java': `package shop; import java.util.List; import shop.tax.*;
        class Cart extends Base { Table table; void total(List<String> all) { table.rate(); Table.load(); save(); all.add(); } }`,
      'CartTest.java': 'package shop; import static shop.tax.Table.load; class CartTest { void runs() { load(); } }',
    },
    edges: `
      Cart.java#Cart inherits Base.java#Base
      Cart.java#Cart references tax/Table.java#Table
      Cart.java#Cart.total calls tax/Table.java#Table.rate INFERRED
      Cart.java#Cart.total calls tax/Table.java#Table.load
      Cart.java#Cart.total calls Base.java#Base.save INFERRED
      CartTest.java imports tax/Table.java#Table.load
      CartTest.java#CartTest.runs calls tax/Table.java#Table.load
      CartTest.java tests Cart.java INFERRED`,
  },
  'C#': {
    files: {
      'Table.cs': 'namespace Shop.Tax; public class Table { public static void Load() {} public void Rate() {} }',
      'GlobalUsings.cs': 'global using Shop.Tax;',
      'Order.cs': 'class Order : Table {}',
      'IPriced.cs': 'namespace Shop { interface IPriced {} }',
      'Console.cs': 'namespace Elsewhere; class Console { void Write() {} }',
      'Cart.cs': `using Shop.Tax; namespace Shop.Carts;
        class Cart : IPriced { void Total() { var table = new Table(); table?.Rate(); Shop.Tax.Table.Load(); Console.Write(); } }`,
    },
    edges: `
      Order.cs#Order inherits Table.cs#Table
      Cart.cs#Cart inherits IPriced.cs#IPriced
      Cart.cs#Cart.Total calls Table.cs#Table
      Cart.cs#Cart.Total calls Table.cs#Table.Rate INFERRED
      Cart.cs#Cart.Total calls Table.cs#Table.Load`,
  },
  C: {
    files: {
      'include/tax.h': '#define ROUND(x) x\ntypedef struct { int n; } table;\nint rate(table *t);',
      'src/tax.c': '#include <tax.h>\nstatic int load(void) { return 1; }\nint rate(table *t) { return load(); }',
      'src/time.h': '',
      'src/cart.c':
        '#include <time.h>\n#include "../include/tax.h"\nchar *total(int (*new_)()) { ROUND(rate(0)); load(); }',
    },
    edges: `
      src/tax.c imports include/tax.h INFERRED
      src/tax.c#rate references include/tax.h#table
      src/tax.c#rate calls src/tax.c#load
      src/cart.c imports include/tax.h
      src/cart.c#total calls include/tax.h#ROUND
      src/cart.c#total calls src/tax.c#rate INFERRED`,
  },
  'C++': {
    files: {
      'tax.hpp':
        'namespace shop { class Base { void save() {} }; class Table : public Base { void rate(); }; void move() {} }',
      'tax.cpp': '#include "tax.hpp"\nnamespace shop { void Table::rate() { save(); std::move(); } }',
      'cart.cpp': '#include "tax.hpp"\nvoid total(Table* table) { table->rate(); shop::move(); }',
    },
    edges: `
      tax.hpp#Table inherits tax.hpp#Base
      tax.cpp imports tax.hpp
      tax.cpp#Table.rate calls tax.hpp#Base.save INFERRED
      cart.cpp imports tax.hpp
      cart.cpp#total references tax.hpp#Table
      cart.cpp#total calls tax.cpp#Table.rate INFERRED
      cart.cpp#total calls tax.hpp#move INFERRED`,
  },
  Ruby: {
    files: {
      'lib/shop/tax.rb': 'module Shop\n  class Tax\n    def rate?; end\n  end\nend',
      'lib/shop/saving.rb': 'module Saving\n  def save; end\nend',
      'lib/shop/cart.rb': `require 'json'\nrequire 'shop/saving'\nrequire_relative 'tax'
        module Shop\n class Cart\n include Saving\n def total(other)\n tax = Tax.new\n tax.rate?\n save\n other\n end\n end\n end`,
      'spec/cart_spec.rb': '',
    },
    edges: `
      lib/shop/cart.rb imports lib/shop/saving.rb INFERRED
      lib/shop/cart.rb imports lib/shop/tax.rb
      lib/shop/cart.rb#Shop.Cart inherits lib/shop/saving.rb#Saving
      lib/shop/cart.rb#Shop.Cart.total calls lib/shop/tax.rb#Shop.Tax
      lib/shop/cart.rb#Shop.Cart.total calls lib/shop/tax.rb#Shop.Tax.rate? INFERRED
      lib/shop/cart.rb#Shop.Cart.total calls lib/shop/saving.rb#Saving.save INFERRED
      spec/cart_spec.rb tests lib/shop/cart.rb INFERRED`,
  },
  PHP: {
    files: {
      'Table.php': '<?php namespace Shop\\Tax; class Table { static function load() {} function rate() {} }',
      'Exception.php': '<?php namespace Shop; class Exception {}',
      'boot.php': '<?php function start() {}',
      'Cart.php': `<?php namespace Shop; use Shop\\Tax\\{Table as Rates}; require __DIR__ . '/boot.php';
        class Cart { private Rates $rates; function total() { $this->rates->rate(); Rates::load(); new \\Exception(); \\start(); } }`,
    },
    edges: `
      Cart.php imports Table.php#Table
      Cart.php imports boot.php
      Cart.php#Cart references Table.php#Table
      Cart.php#Cart.total calls Table.php#Table.rate INFERRED
      Cart.php#Cart.total calls Table.php#Table.load
      Cart.php#Cart.total calls boot.php#start`,
  },
  shell: {
    files: {
      'lib/log.sh': 'log-line() { echo "$1"; }',
      'release.sh': '',
      'bin/deploy':
        '#!/bin/bash\n. "$(dirname "$0")/../lib/log.sh"\nmain() { log-line hi; echo main; ./release.sh; }\nmain',
    },
    edges: `
      bin/deploy imports lib/log.sh INFERRED
      bin/deploy imports release.sh INFERRED
      bin/deploy#main calls lib/log.sh#log-line
      bin/deploy calls bin/deploy#main`,
  },
  Markdown: {
    files: {
      'src/cart.ts': '',
      'src/tax.ts': '',
      'docs/the api.md': '# API',
      'README.md':
        '# Shop\n[API](docs/the%20api.md#api), `src/cart.ts`, [web](https://example.com/src/tax.ts)\n```\n[no](src/tax.ts)\n```',
    },
    edges: `
      README.md links docs/the api.md
      README.md links src/cart.ts INFERRED`,
  },
};
