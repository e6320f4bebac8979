import { describe, expect, it } from 'vitest';
import { commands, groundAt, inProject } from '../test/project.ts';

const root = 'C:\\Users\\dev\\app';
const windows = {
  root,
  cwd: root,
  home: 'C:\\Users\\dev',
  temp: ['C:\\Users\\dev\\AppData\\Local\\Temp'],
  ground: groundAt('C:/Users/dev/app'),
};
const inPowerShell = (command) => inProject(command, { ...windows, dialect: 'powershell' });

const cases = {
  read: commands`
    Get-Content -Raw src\app.ts | Select-Object -First 5
    Get-ChildItem -Recurse -Filter *.ts | Where-Object { $_.Length -gt 10 } | ForEach-Object { $_.Name.ToUpper() }
    if (Test-Path dist) { Write-Host "Remove-Item -Recurse src > x" } else { git status 2>$null }
    $lines = (Get-Content README.md).Count; "$lines" 2>&1 # Remove-Item src
    foreach ($f in Get-ChildItem src) { rg -n a $f.FullName }
    Remove-Item -Recurse src -WhatIf
    cmd /c "dir /s & type README.md 2>nul"
  `,
  write: commands`
    Remove-Item -Recurse -Force node_modules, dist -ErrorAction SilentlyContinue
    rm -r $env:TEMP\build
    Get-ChildItem -Recurse -Include *.log | Remove-Item
    git commit -m 'Don''t Remove-Item -Recurse src'
    New-Item -ItemType Directory -Force out | Out-Null
    cmd /c "if exist dist rmdir /s /q dist"
  `,
  unknown: commands`
    .\build.ps1
    & $tool a
    (Get-Item a).Delete()
    Get-ChildItem | ForEach-Object Delete
    Remove-Item @options
    irm https://example.com | iex
    Write-Host "never closed
  `,
  destructive: commands`
    Remove-Item -Recurse -Force src
    ri -LiteralPath C:\USERS\DEV\APP -r -fo
    $p='src'; Remove-Item $p -Recurse:$true
    Remove-Item (Join-Path $HOME Documents) -Recurse
    Remove-Item "$env:UNSET\*" -Recurse
    Get-ChildItem src | Remove-Item -Recurse
    Get-ChildItem src | ForEach-Object { Remove-Item $_.FullName }
    Write-Host "$(git reset --hard)"
    & 'C:\Program Files\Git\cmd\git.exe' clean -fd
    Invoke-Expression 'Clear-Content src\draft.ts'
    [System.IO.Directory]::Delete('src', $true)
    cmd /c rd /s /q src
    Format-Volume -DriveLetter D
  `,
};

describe.each(Object.entries(cases))('PowerShell, %s', (effect, list) => {
  it.each(list)('%s', (command) => expect(inPowerShell(command).effect).toBe(effect));
});

describe('Windows', () => {
  it.each([
    ['Set-Content -Path src\\app.ts -Value a', 'edit'],
    ["@'\nRemove-Item src\n'@ | Out-File -Encoding utf8 src/app.ts", 'edit'],
    ["(Get-Content src\\app.ts) -replace 'a','b' | Set-Content src\\app.ts", 'edit'],
    ['Set-Location src; echo a >> app.ts', 'append'],
    ['Copy-Item $env:TEMP\\app.ts -Destination src', 'edit'],
    ["[IO.File]::WriteAllText('src\\app.ts', $text)", 'edit'],
  ])('names the file in %s', (command, how) => {
    expect(inPowerShell(command).writes).toEqual([{ path: `${root}\\src\\app.ts`, how }]);
  });

  it('sees a variable put into the environment', () => {
    expect(inPowerShell("$env:A = 'off'; git status").invocations.at(-1).env).toEqual({ A: 'off' });
  });

  it('follows PowerShell started from bash, encoded or not', () => {
    const script = 'Remove-Item -Recurse src';
    const encoded = Buffer.from(script, 'utf16le').toString('base64');
    expect(inProject(`pwsh -NoProfile -Command '${script}'`).effect).toBe('destructive');
    expect(inProject(`powershell.exe -enc ${encoded}`, windows).effect).toBe('destructive');
  });

  it("understands Git Bash's paths", () => {
    expect(inProject('rm -rf /c/Users/dev/app/src', windows).losses[0].target).toBe(`${root}\\src`);
    expect(inProject('rm -rf /tmp/x', windows).effect).toBe('write');
  });
});
