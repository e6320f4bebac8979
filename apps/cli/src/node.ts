/** As `require`, which for one of Node's own modules also builds an ES module around it, at a cost that a hook feels. */
export const builtIn = <Module>(id: string): Module => (process.getBuiltinModule?.(id) as Module) ?? require(id);
