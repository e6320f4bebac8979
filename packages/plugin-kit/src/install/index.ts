// For plugins that offer assets, and for hosts that install them.
export type {
  Asset,
  Diagnosis,
  Examination,
  HookProbe,
  HostFile,
  Installer,
  InstallSite,
  ProbeSession,
  Scope,
  Site,
  Support,
} from '@keelson/kernel';
export * from './formats.ts';
export * from './ownership.ts';
export * from './place.ts';
