# common.yaml describes the rows.
tables:
  javascript-library:
    # The script's surroundings
    - [process.argv Bun.argv, "= arguments 'node 'script"]
    - [Deno.args, = arguments]
    - [process.execPath, "= same 'node"]
    - [__filename import.meta.url import.meta.filename import.meta.path, = own-file]
    - [__dirname import.meta.dirname import.meta.dir, = own-directory]
    - [process.env Bun.env, = environment]
    - [Deno.env.get, get-variable 0]
    - [Deno.env.set, set-variable 0 1]
    - [process.cwd Deno.cwd, directory]
    - [os.homedir, home]
    - [os.tmpdir, "same '/tmp"]
    - [fs*.mkdtemp fs.mkdtempSync Deno.makeTempDir Deno.makeTempDirSync, temporary]
    - [process.chdir Deno.chdir shelljs.cd zx.cd, change-directory 0]
    - [dotenv.config process.loadEnvFile, load-variables path|0]
    - [dotenv.loaded, = load-variables]
    - [require import module.require process.mainModule.require process.getBuiltinModule, import 0]
    - [module.createRequire, "same 'require >require"]

    # Texts and lists
    - [String util.promisify url.fileURLToPath path.normalize Object.freeze Array.from drizzle-orm.sql.raw, same 0]
    - [Text.toString Content.toString, same @]
    - [Text.stdout child_process.default fs.default, = same @]
    - [List.join, "join @ 0|',"]
    - ["*.split", split @ 0]
    - [Text.trim Text.trimEnd Content.trim, strip @]
    - [Text.toLowerCase, lower @]
    - [Text.replace Text.replaceAll, replace @ 0 1]
    - [Buffer.from, decode 0 1]
    - [atob, "decode 0 'base64"]
    - [JSON.parse JSON.stringify dotenv.parse btoa Object.entries Object.values, derive 0]
    - [List.length Content.length, = length @]
    - [List.slice, rest @ 0 1]
    - [List.concat, extend @ *]
    - [Object.assign, extend 0 1 2]
    - [List.push, "! extend @ *"]
    - [List.unshift, "! extend * @"]
    - [List.pop List.shift List.splice List.sort List.reverse, "! derive @"]

    # Paths
    - [path.join, join-path *]
    - [path.resolve, absolute *]
    - [path.dirname, parent 0]
    - [path.basename, base-name 0]
    - [fs.globSync glob.sync glob.globSync glob.glob fast-glob.sync, glob 0]

    # Files
    - [fs*.readFile fs.readFileSync fs.createReadStream fs.readJson fs.readJsonSync Deno.readTextFile
       Deno.readTextFileSync Deno.readFile, read 0]
    - [Bun.file, open 0]
    - [Handle.text Handle.json, read @]
    - [Handle.delete Handle.unlink, delete @]
    - [fs*.open fs.openSync, open 0 1]
    - [fs.createWriteStream, "open 0 flags|'w"]
    - [fs*.writeFile fs.writeFileSync fs.outputFile fs.outputFileSync Bun.write Deno.writeTextFile
       Deno.writeTextFileSync Deno.writeFile, write 0 1]
    - [fs*.truncate fs.truncateSync fs.writeJson fs.writeJsonSync, write 0]
    - [fs*.appendFile fs.appendFileSync, append 0 1]
    - [Handle.write Handle.end process.stdout.write process.stderr.write, put @ 0]
    - [fs.writeSync, put 0 1]
    - [Content.pipe, put 0 @]
    - [console.log console.error console.info console.warn console.dir console.table console.debug, print *]
    - [fs*.rm fs.rmSync fs*.rmdir fs.rmdirSync fs*.unlink fs.unlinkSync Deno.remove Deno.removeSync, delete 0]
    - [fs.remove fs.removeSync fs.emptyDir fs.emptyDirSync rimraf rimraf.* del del.deleteAsync del.deleteSync,
       delete-tree 0]
    - [fs*.copyFile fs.copyFileSync fs*.cp fs.cpSync fs.copy fs.copySync Deno.copyFile, copy 0 1]
    - [fs*.rename fs.renameSync fs.move fs.moveSync Deno.rename Deno.renameSync, move 0 1]
    - [fs*.symlink fs.symlinkSync Deno.symlink, symlink 0 1]
    - [fs*.link fs.linkSync, link 0 1]
    - [fs*.chmod fs.chmodSync fs*.chown fs.chownSync Deno.chmod, change-mode 0]
    - [fs*.mkdir fs.mkdirSync fs.ensureDirSync Deno.mkdir, make-directory 0]

    # Programs and code
    - [child_process.exec child_process.execSync shelljs.exec execa.execaCommand execa.execaCommandSync execa.$
       Bun.$ zx.$ $, shell 0]
    - [child_process.spawn child_process.spawnSync child_process.execFile child_process.execFileSync execa
       execa.execa execa.execaSync execa.sync cross-spawn cross-spawn.sync, spawn 0 1]
    - [child_process.fork, "spawn 'node 0 1"]
    - [Bun.spawn Bun.spawnSync Deno.run, spawn cmd|0]
    - [Deno.Command, spawn 0 args]
    - [shelljs.rm, "spawn 'rm *"]
    - [eval vm.runInThisContext vm.runInNewContext vm.runInContext, evaluate 0]
    - [Function, evaluate 2|1|0]
    - [child_process.* fs.<unknown> process.binding process.dlopen worker_threads.Worker ssh2.* node-ssh.*
       dockerode dockerode.*, foreign]

    # Databases and the web
    - [sqlite sqlite.Database sqlite.DatabaseSync sqlite3*.Database, connect-file 0]
    - [pg.Client pg.Pool postgres @neondatabase/serverless.neon Bun.SQL, "connect 'postgres 0"]
    - [mysql.createConnection mysql.createPool, "connect 'mysql 0"]
    - [knex knex.knex sequelize.Sequelize @prisma/client.PrismaClient, "connect 'any 0"]
    - [mongodb.MongoClient mongodb.MongoClient.connect mongoose.connect redis.createClient ioredis ioredis.Redis
       @clickhouse/client.createClient, "connect 'standard 0"]
    - [Connection.getSiblingDB Connection.db use, select-database 0]
    - [Connection*.runCommand Connection*.adminCommand, mongo-command 0]
    - [Connection().truncate Connection().del, "erase-matching 'deletes_every_row 0"]
    - [axios.delete got.delete, "request 'DELETE 0"]
    - [axios.get axios.post axios.put axios.patch, "request 'POST 0 1"]
    - [fetch node-fetch undici.fetch axios axios.request, "request method|'GET url|0 body|data"]
