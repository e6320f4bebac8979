// Work across the whole stack is planned by role, so that each side gets an owner of its own.
import { PlanPacket } from '@keelson/contracts/spine';
import { joined } from '../lists.ts';
import type { Table } from '../table.ts';
import { names, words } from './messages.ts';
import { ROLE_IDS, rolesOf } from './roles.ts';

export function announceRoles(table: Table): void {
  const { run } = table.context;
  const roles = rolesOf(run)?.selected.map(({ lane }) => lane) ?? [];
  if (roles.length < 2 || run.packet(PlanPacket) || !table.isNew('lanes')) return;
  const others = ROLE_IDS.filter((role) => !roles.includes(role)).join(', ');
  table.say({
    agent: words.planByRole({ roles: roles.join(', '), others }),
    user: words.sides({ roles: joined(roles.map((role) => names[role]())) }),
  });
}
