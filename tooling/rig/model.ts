export * from '../../packages/host-kit/src/model.ts';
