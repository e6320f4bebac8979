/** Each pattern is matched against the start of a command line. */
export const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})(?: |$)`);

export const CARGO = 'cargo (?:\\+\\S+ )?(?:(?:hack|-[qv]|--locked|--verbose) (?:-\\S+ )*)?';
export const JVM = '(?:mvnw?|gradlew?) (?:\\S+ )*(?:\\S*:)?';
export const VUE = 'vue-cli-service';
