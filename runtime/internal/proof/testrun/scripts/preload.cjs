// Node loads this before every program that a wrapper starts. It adds flags to those that are test runners.
'use strict';
const fs = require('fs');
const path = require('path');
const { option, shims, programs } = require('./preload.json');

function mainScript() {
  try {
    return fs.realpathSync(process.argv[1]).split(path.sep).join('/');
  } catch (_) {
    return '';
  }
}

const script = mainScript();
const has = (flag) => process.argv.some((word) => word === flag || word.startsWith(flag + '='));
const given = ['', ...process.argv.slice(2)].join(' ');
const applies = ({ when = [], unless = [], fits = '', unfit }) =>
  when.every(has) && !unless.some(has) && new RegExp(fits).test(given) && !(unfit && new RegExp(unfit).test(given));
const chosen = programs.filter((p) => new RegExp(p.script).test(script) && applies(p));
const folders = (process.env.PATH || '').split(path.delimiter).filter((folder) => folder !== shims);

for (const program of chosen) {
  const dashes = process.argv.indexOf('--');
  const at = program.first ? 2 : dashes < 0 ? process.argv.length : dashes;
  // The members of a workspace may run at the same time.
  const own = (flag) => (program.report ? flag.replace(program.report, (file) => `${file}.${process.pid}`) : flag);
  process.argv.splice(at, 0, ...program.flags.map(own));
}
if (chosen.length > 0) {
  // The tests, and any runner that they start, see the usual environment.
  process.env.NODE_OPTIONS = (process.env.NODE_OPTIONS || '').split(option).join('').trim();
  if (!process.env.NODE_OPTIONS) delete process.env.NODE_OPTIONS;
} else {
  folders.unshift(shims);
}
if (process.env.PATH) process.env.PATH = folders.join(path.delimiter);
