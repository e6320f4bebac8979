/** Requests and descriptions of every kind use these, so they say little about who should do the work. */
export const PLAIN_WORDS = `able access accurate across actually add additional advanced advice allow along already always
amazing another anyone anything application app apply appreciate approach appropriate area around ask aspect assist
assistance available away back based basic become best better big bit bring build call care case certain change check choose
clear come common complete comprehensive consider contain correct create curious current currently data day decide deep
describe detail detailed determine developer different discover done down due easy easily effective efficient either else enable end engineer enough
ensure especially etc even ever every everything exact example excellent exist expert explore extremely factor far feature feel few file
figure find first fix focus follow following full further gather general generate get give given go going good got great guidance handle
happen hello help helpful hey hi high highly hope however idea identify implement important improve include including
information input insight instead interest interested involve item keep key kind kindly know last later let level like list
little long look looking lot made main make manage many master may maybe mean might more most much multiple must name necessary need
never new next nice now number obtain off offer often okay one option order out over overall own part particular
particularly people perfect perform piece place plugin point popular possible possibly potential powerful prefer preferably
present pretty pro proactively problem process project proper provide purpose put quick quickly quite range rather ready really
receive recent recommend regarding related relevant reliable request require result retrieve right run said same say see seem
set several show similar simple since small someone something sometimes soon sort specialist specialize specific specifically
start still stuff suggest suggestion suitable support sure system take tell thank thing think three through time tip together tool top
try turn two type under understand unique up update upon use used useful user using usually valuable various via want way week well whether whole
wish within without wonder work working would write year yet`;
