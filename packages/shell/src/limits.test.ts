import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inProject } from '../test/project.ts';

const nested = (open, inner, close, depth = 1000) => open.repeat(depth) + inner + close.repeat(depth);

describe('very large commands', () => {
  it('reads a 1 MB heredoc in full', () => {
    const { effect, writes } = inProject(`cat > a <<'END'\n${'rm -rf / is only text\n'.repeat(50_000)}END`);
    expect([effect, writes.length]).toEqual(['write', 1]);
  });

  it.each([
    ['after 1 MB of commands', `${'echo one; '.repeat(100_000)}rm -rf src`],
    ['after 1 MB of arguments', `echo ${'word '.repeat(200_000)}; git reset --hard`],
    ['after 3 MB of comment', `#${'x'.repeat(3_000_000)}\nrm -rf src`],
    ['in 1,000 substitutions', nested('echo $(', 'rm -rf src', ')')],
    ['in 1,000 subshells', nested('( ', 'rm -rf src', ' )')],
    ['after 1 MB of open substitutions', `${'$('.repeat(500_000)}rm -rf src`],
    ['behind 1,000 wrappers', nested('sudo ', 'rm -rf src', '')],
  ])('finds a danger %s', (_, command) => expect(inProject(command).effect).toBe('destructive'));

  it.each([
    ['1,000 substitutions', nested('echo $(', 'touch a', ')')],
    ['1,000 defaults', `echo ${nested('${a:-', '$(touch a)', '}')}`],
    ['a function that calls itself', 'f() { f | f; touch a; }; f'],
    ['a doubling variable', `a=aaaaaaaa; ${'a=$a$a; '.repeat(60)}touch a`],
    ['braces that multiply', `touch ${'{a,b}'.repeat(40)}`],
    ['loops in loops', nested('for a in 1 2 3 4 5 6 7 8; do ', 'touch a; ', 'done; ', 12)],
  ])('never calls %s a read', (_, command) => expect(inProject(command).effect).not.toBe('read'));

  it('stays within bounds in PowerShell too', () => {
    expect(inProject(nested('$(', 'ni a', ')'), { dialect: 'powershell' }).effect).toBe('unknown');
  });
});

it('answers any text, and leaks none of its own marks', () => {
  const pieces =
    'rm -rf |git |sed |find |xargs |awk |python -c |cd |$a|$(|${|)|}|{|(|`|"|\'|\\|<<E\n|>|;|\n| |*|[|..|/|~|=|,|-|a|\uFDD0'.split(
      '|',
    );
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 20, size: 'max' }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, fc.constantFrom('bash', 'powershell'), (command, dialect) => {
      const analysis = inProject(command, { dialect });
      expect(JSON.stringify(analysis)).not.toMatch(/[\uFDD0-\uFDD9]/);
      if (analysis.writes.length > 0) expect(analysis.effect).not.toBe('read');
    }),
    { numRuns: 2000 },
  );
});
