// Programs that report on the machine, or change it and leave the project alone.
import { CHANGE, loses, READ, type Table, UNKNOWN, WRITE } from './rows.ts';

export const system = (): Table => ({
  'which whereis type hash whoami id groups users who w last lastlog finger logname tty uname uptime printenv locale getconf getent nproc free vmstat iostat mpstat ps pgrep pidof pstree top htop lsof lscpu lsblk lsusb lspci lsmod lshw ipcs blkid findmnt mountpoint netstat ss ping ping6 traceroute tracepath dig host nslookup whois cal ncal man info apropos whatis help jobs dirs times caller compgen getopts getopt let shopt setopt unalias umask ulimit tput clear reset stty sw_vers system_profiler vm_stat lsb_release hostid domainname uuidgen pbpaste nm objdump readelf otool ldd size c++filt identify ffprobe pdfinfo nvidia-smi disown cygpath wslpath where tasklist findstr':
    READ,
  date: { ...READ, valued: '-d -r -f -v -I --date', when: { '-s --set': WRITE }, matching: { '^\\d{4}': WRITE } },
  'hostname route arp': { ...WRITE, bare: READ, when: { '-F -b -d --file': WRITE } },
  mount: { ...WRITE, valued: '-t', bare: READ, when: { '-a --all': WRITE } },
  ifconfig: { ...WRITE, bare: READ, matching: { '^\\w+$': READ } },
  ip: {
    ...READ,
    matching: { '\\b(add|del|delete|set|flush|change|replace)\\b': WRITE, '\\bexec\\b|-b(atch)? ': UNKNOWN },
  },
  history: { ...READ, when: { '-c -d -w -a': WRITE } },
  dmesg: { ...READ, when: { '-c -C --clear': WRITE } },
  sysctl: { ...READ, matching: { '=|(^| )(-p|--system|--load)': WRITE } },
  journalctl: { ...READ, matching: { '--(vacuum|rotate|flush)': WRITE } },
  'kill pkill killall taskkill renice umount sync pbcopy xclip xsel say notify-send logger ssh-add fg bg': WRITE,
  'lefthook husky pre-commit prek overcommit': { ...UNKNOWN, matching: { '^(--)?uninstall': { loses: 'hooks' } } },
  fuser: { ...READ, when: { '-k --kill': WRITE } },
  'shutdown reboot halt poweroff': loses('infrastructure'),
  userdel: loses('data'),
  crontab: {
    ...loses('data'),
    valued: '-u',
    when: { '-l': { ...READ, loses: '' } },
    matching: { '^(?!.*-r\\b)': { loses: '' } },
  },
  systemctl: {
    ...WRITE,
    bare: READ,
    commands: {
      'status show cat is-active is-enabled is-failed list-units list-unit-files list-timers list-dependencies': READ,
      'reboot poweroff halt': loses('infrastructure'),
    },
  },
  service: { ...WRITE, matching: { ' status$|^--status-all$': READ } },
  'launchctl defaults': { ...WRITE, commands: { 'list print read read-type domains find': READ } },
  openssl: {
    ...UNKNOWN,
    longFlags: true,
    commands: {
      'version rand dgst sha1 sha256 md5 base64 enc x509 verify s_client genrsa genpkey rsa pkey req': {
        ...READ,
        options: { '-out -keyout -sess_out': 'generate' },
        when: { '-CAcreateserial -CAserial -new -newkey': CHANGE },
      },
    },
  },
  'ssh-keygen': { ...CHANGE, valued: '-f -t -C -N -b', when: { '-l -y -F': { ...READ, unlisted: false } } },
  'convert magick mogrify ffmpeg pandoc pdftotext dot sips': CHANGE,
});
