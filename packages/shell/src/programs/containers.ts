import type { Program } from '../program.ts';
import { CHANGE, DRY, loses, READ, type Table, UNKNOWN, WRITE } from './rows.ts';

const RUN_FLAGS =
  '-e -v -p -w -u -m -h -l --env --env-file --volume --publish --workdir --user --name --network --net --mount --entrypoint --platform --memory --cpus --label --add-host --restart --hostname --cap-add --device --gpus --pull --tmpfs --shm-size --index';
const LOOKS = 'ls list ps images inspect logs top stats port history diff events info version search df show';

function docker(): Table {
  // A container can reach the project through a mount, so what it runs is never a plain read.
  const inside: Program = { ...UNKNOWN, wraps: 1, remote: true, valued: RUN_FLAGS };
  const withVolumes: Program = { ...WRITE, valued: '-t --timeout', when: { '-v --volumes': { loses: 'data' } } };
  const compose: Program = {
    helps: true,
    valued: '-f -p --file --project-name --profile --env-file --project-directory',
    commands: {
      [LOOKS]: READ,
      config: { ...READ, options: { '-o --output': 'generate' } },
      'down rm': withVolumes,
      'stop kill pause pull push': WRITE,
      'exec run': inside,
    },
  };
  const common: Table = {
    [LOOKS]: READ,
    exec: inside,
    run: { ...inside, reader: 'container' },
    'rm rmi stop kill pause pull push tag login logout prune create rename': WRITE,
    cp: CHANGE,
    'save export': { ...READ, options: { '-o --output': 'generate' } },
  };
  return {
    'docker podman nerdctl': {
      helps: true,
      bare: READ,
      valued: '-H -c -l --host --context --config --log-level',
      commands: {
        ...common,
        compose,
        'container image network context buildx builder manifest': { commands: common },
        volume: { ...WRITE, commands: { [LOOKS]: READ, 'rm remove prune': loses('data') } },
        system: {
          ...WRITE,
          commands: {
            [LOOKS]: READ,
            prune: { ...WRITE, when: { '--volumes -a --all': { loses: 'data' } } },
            reset: loses('data'),
          },
        },
        'stack service secret': { ...WRITE, commands: { [LOOKS]: READ, 'rm remove': loses('infrastructure') } },
      },
    },
    'docker-compose podman-compose': compose,
  };
}

export const containers = (): Table => ({
  ...docker(),
  'kubectl oc': {
    ...WRITE,
    helps: true,
    bare: READ,
    valued: '-n -s --namespace --context --kubeconfig --cluster --server --user --as',
    commands: {
      'get describe logs top explain version api-resources api-versions events diff wait': READ,
      'cluster-info kustomize': { ...READ, options: { '-o --output --output-directory': 'generate' } },
      'config auth rollout': {
        ...WRITE,
        commands: { 'view current-context get-contexts get-clusters can-i whoami status history': READ },
      },
      // A controller brings a deleted pod back.
      delete: {
        ...loses('infrastructure'),
        matching: { '^(?!.*(--all|-A\\b))(-n \\S+ )?(pods?|po)[ /]': { loses: '' } },
        when: { '--dry-run': DRY },
      },
      drain: { ...loses('infrastructure'), when: { '--dry-run': DRY } },
      'apply replace create': {
        ...WRITE,
        valued: '-f -k -n -o',
        when: { '--prune --force': { loses: 'infrastructure' }, '--dry-run': DRY },
      },
      'exec run debug': { ...WRITE, remote: true, reader: 'after-divider' },
      cp: CHANGE,
    },
  },
  helm: {
    ...WRITE,
    helps: true,
    valued: '-n --namespace --kube-context --kubeconfig',
    commands: {
      'list ls status get history show search lint version env': READ,
      template: { ...READ, when: { '--output-dir --dependency-update': CHANGE, '--post-renderer': UNKNOWN } },
      'uninstall delete del un': { ...loses('infrastructure'), when: { '--dry-run': DRY } },
      'create package pull dependency dep': CHANGE,
    },
  },
  'kind minikube k3d vagrant colima': {
    commands: { 'get status version list': READ, 'delete destroy': loses('infrastructure') },
  },
});
