// For plugins that offer assets, and for hosts that install them.
export type {
  Asset,
  Bundle,
  Diagnosis,
  Examination,
  HookProbe,
  HostEdit,
  HostFile,
  Installer,
  InstallSite,
  ProbeSession,
  Scope,
  Site,
  Support,
} from '@keelson/contracts/kernel';
export * from './claude-format.ts';
export * from './examine.ts';
export * from './formats.ts';
export * from './hooks.ts';
export * from './json-file.ts';
export * from './launch.ts';
export * from './ownership.ts';
export * from './place.ts';
export * from './programs.ts';
export * from './server.ts';
export * from './shells.ts';
