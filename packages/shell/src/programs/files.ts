// Programs that make, move, pack, fetch and remove files.
import { CHANGE, DRY, loses, READ, type Table, UNKNOWN, WRITE } from './rows.ts';

export const files = (): Table => ({
  'rm grm unlink srm': { reader: 'remove' },
  shred: { reader: 'remove', valued: '-n -s --iterations --size' },
  'rimraf del-cli del premove': { ...WRITE, each: 'delete' },
  // These lose nothing: the folder is empty, or goes to the bin.
  'rmdir trash trash-put': { reader: 'discard' },
  'mkdir mkfifo mkdirp': { ...WRITE, each: 'create', valued: '-m --mode' },
  touch: { ...WRITE, each: 'create', valued: '-d -r -t --date --reference' },
  'cp gcp ditto': { reader: 'copy', valued: '-t -S --target-directory --suffix' },
  install: { reader: 'copy', valued: '-t -S -m -o -g --target-directory --suffix --mode --owner --group' },
  'mv gmv': { reader: 'move', valued: '-t -S --target-directory --suffix' },
  'ln link': { reader: 'link', valued: '-t -S --target-directory --suffix' },
  'chmod chown chgrp': { reader: 'mode' },
  'chattr chflags setfacl': { ...WRITE, last: 'mode' },
  xattr: { ...READ, when: { '-w -d -c': { ...WRITE, last: 'mode' } } },
  truncate: { reader: 'truncate', valued: '-s -r --size --reference' },
  dd: { reader: 'dd' },
  'rename prename mmv': { ...CHANGE, when: { '-n --no-act --nono': DRY } },
  'split csplit cpio pax ar fallocate mknod': CHANGE,
  patch: {
    reader: 'patch',
    valued: '-p -i -o -r -B -F -z --strip --input --output',
    options: { '-d --directory': 'folder' },
  },
  'tar gtar bsdtar': { reader: 'tar' },
  'gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd pigz compress uncompress brotli': {
    ...CHANGE,
    each: 'generate',
    valued: '-S',
    options: { '-o': 'generate' },
    bare: DRY,
    when: { '-c -l -t --stdout --to-stdout --list --test': DRY },
  },
  zip: { ...WRITE, first: 'generate', unlisted: true },
  unzip: { ...CHANGE, valued: '-x -P', options: { '-d': 'folder' }, when: { '-l -p -t -v -Z -c': DRY } },
  'zipinfo zipgrep': READ,
  '7z 7za 7zz unrar rar': { ...CHANGE, commands: { 'l t': READ } },
  jar: { ...CHANGE, matching: { '^-?t[vf]* ': DRY } },
  rsync: {
    reader: 'rsync',
    valued:
      '-e -f -T --rsh --exclude --include --filter --exclude-from --include-from --files-from --chmod --chown --link-dest --backup-dir',
    options: { '--log-file --write-batch': 'generate' },
  },
  scp: { reader: 'rsync', valued: '-P -i -o -F -J -l -c -S' },
  curl: {
    reader: 'curl',
    valued:
      '-X -H -d -F -u -A -b -e -m -x -w -T -K -r -E -C -U -z --request --header --data --data-raw --data-binary --data-urlencode --json --form --user --user-agent --cookie --max-time --connect-timeout --retry --write-out --upload-file --config --url',
    options: {
      '-o -D -c --output --dump-header --cookie-jar --trace --trace-ascii --stderr --etag-save --libcurl --hsts --alt-svc':
        'generate',
    },
  },
  wget: {
    ...CHANGE,
    valued: '-U -t -T -e -i --header',
    options: { '-O -o -a --output-document --output-file --append-output --save-cookies': 'generate' },
    when: {
      '--spider': DRY,
      '-O --output-document': DRY,
      '--post-data --post-file --method': WRITE,
      '-b --background': UNKNOWN,
    },
  },
  'mkfs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkfs.xfs mkfs.btrfs mkfs.vfat mkfs.fat mkfs.ntfs mkfs.exfat mke2fs mkswap wipefs blkdiscard lvremove vgremove pvremove':
    loses('disk'),
  'fdisk sfdisk gdisk sgdisk parted': { ...loses('disk'), when: { '-l --list': DRY }, matching: { ' print$': DRY } },
  diskutil: {
    ...WRITE,
    commands: { 'list info': READ },
    matching: { '\\b(erase|zero|secureErase|partition|reformat|delete)\\w*': loses('disk') },
  },
  'zfs zpool': { ...WRITE, commands: { 'list get status': READ, 'destroy rollback': loses('disk') } },
});
