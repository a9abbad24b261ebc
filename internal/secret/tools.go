package secret

// tool says where a command line holds a secret.
type tool struct {
	names string // the programs, separated by spaces
	// after is the subcommand: words that must come in this order, each with its
	// alternatives joined by "|".
	after string
	flags string // those whose value holds the secret
	// attached is set where the value must touch its flag: "mysql -p db" prompts.
	attached bool
	part     func(value) []value   // finds the secret in a flag's value; nil if that is all of it
	operands func([]value) []value // finds the secrets in the words after the subcommand
}

// tools lists the flags and operands that hold a secret although their names do
// not say so. Flags such as --token and --db-password are matched for any
// program, by their label.
func tools() []tool {
	const (
		mysql = "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlshow mysqlpump mysqlbinlog mysqlslap mysqlsh " +
			"mariadb mariadb-dump mariadb-admin mariadb-import mariadb-check mariabackup xtrabackup"
		containers = "docker podman buildah skopeo nerdctl helm oras crane"
		store      = "set|put|create|add|update"
	)
	return []tool{
		// Databases and queues
		{names: mysql, flags: "-p --password", attached: true},
		{names: "mysqladmin mariadb-admin", after: "password", operands: operand(0, ifRealSecret)},
		{names: "mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop", flags: "-p --password"},
		{names: "cqlsh cypher-shell couchbase-cli mycli rabbitmqadmin", flags: "-p --password"},
		{names: "redis-cli valkey-cli keydb-cli redis-benchmark", flags: "-a --pass", operands: setting},
		{names: "redis-cli valkey-cli keydb-cli", after: "AUTH|auth", operands: operand(-1, ifRealSecret)},
		{names: "redis-server valkey-server", flags: "--requirepass --masterauth"},
		{names: "sqlcmd bcp osql isql tsql mssql-cli mosquitto_pub mosquitto_sub ipmitool", flags: "-P"},
		{names: "clickhouse-client clickhouse influx", flags: "--password -password"},
		{names: "influx", flags: "-t", part: ifUnusual},
		{names: "sqlplus sqlldr expdp impdp rman", operands: operand(0, oracleLogin)},
		{names: "rabbitmqctl", after: "add_user|change_password|authenticate_user", operands: operand(1, ifRealSecret)},
		{names: "etcdctl", flags: "--user", part: afterUser(":")},

		// Networks and logins
		{names: "curl", flags: "-u --user -U --proxy-user -E", part: afterUser(":")},
		{names: "curl", operands: afterCluster("u", afterUser(":"))},
		{names: "curl", flags: "-b --cookie", part: cookies},
		{names: "curl", flags: "--oauth2-bearer --pass"},
		{names: "http https xh", flags: "-a --auth", part: afterUser(":")},
		{names: "ab", flags: "-A -P", part: afterUser(":")},
		{names: "wget", flags: "--password --http-password --ftp-password --proxy-password"},
		{names: "sshpass", flags: "-p"},
		{names: "plink pscp psftp putty", flags: "-pw"},
		{names: "lftp", flags: "-u", part: afterUser(",")},
		{names: "smbclient rpcclient smbget", flags: "-U --user", part: afterUser("%")},
		{names: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldapcompare ldappasswd", flags: "-w"},
		{names: "ldappasswd slappasswd", flags: "-s -a"},
		{names: "net", after: "user", operands: operand(1, ifUnusual)},
		{names: "net", after: "use", operands: operand(-1, ifUnusual)},
		{names: "xfreerdp cmdkey", flags: "/p /pass"},
		{names: "snmpwalk snmpget snmpset", flags: "-A -X"},
		{names: "nmcli", after: "password|wifi-sec.psk", operands: operand(0, ifRealSecret)},
		{names: "wpa_passphrase", operands: operand(1, ifUnusual)},
		{names: "svn twine", flags: "--password"},
		{names: "twine", after: "upload", flags: "-p"},
		{names: containers + " az oc cf", after: "login", flags: "-p --password"},
		{names: "skopeo podman buildah", flags: "--creds --src-creds --dest-creds", part: afterUser(":")},
		{names: "vault bao cargo", after: "login|unseal", operands: operand(0, ifUnusual)},
		{names: "ngrok", after: "authtoken|add-authtoken", operands: operand(0, ifUnusual)},
		{names: "snyk", after: "auth", operands: operand(0, ifUnusual)},
		{names: "wandb", after: "login", operands: operand(0, ifOpaque)},
		{names: "doctl vercel codecov", flags: "-t", part: ifOpaque},
		{names: "nuget choco gem", after: "push", flags: "-k", part: ifOpaque},
		{names: "mc", after: "alias set", operands: operand(3, ifRealSecret)},

		// Stores of secrets. "secret set" is the same in gh, wrangler, fly, az, doppler and others.
		{names: "secret secrets user-secrets", after: store, flags: "-b --body --value --data", operands: storedSecret},
		{names: "kubectl oc k", after: "create secret", flags: "--from-literal", part: pair},
		{names: "kubectl oc k", after: "create secret", flags: "--docker-password"},
		{names: "vault bao", after: "put|patch|write", operands: pairs},
		{names: "aws", after: "secretsmanager", flags: "--secret-string"},
		{names: "aws", after: "put-parameter", flags: "--value", part: ifUnusual},
		{names: "aws az gcloud", flags: "--password --master-user-password --admin-password --root-password"},
		{names: "az", after: "sql|postgres|mysql create|update", flags: "-p"},
		{names: "pulumi", after: "config set --secret", operands: operand(-1, ifUnusual)},
		{names: "ansible-vault", after: "encrypt_string", operands: operand(0, ifUnusual)},
		{names: "security", after: "add-generic-password|add-internet-password", flags: "-w"},
		{names: "security", after: "unlock-keychain|create-keychain|import", flags: "-p -P"},
		{names: "ConvertTo-SecureString", operands: operand(0, ifRealSecret)},

		// Settings, of which some are secrets
		{names: "aws", after: "configure set", operands: setting},
		{names: "npm pnpm yarn pip poetry git composer bundle gcloud pulumi rclone", after: "config|set", operands: setting},
		{names: "poetry composer", after: "config", operands: indexLogin},
		{names: "heroku dokku netlify railway vercel eb", after: "config:set|config:add|env:set|variables|env|setenv", operands: setting},
		{names: "firebase firebase-tools", after: "functions:config:set", operands: setting},
		{names: "azd convex dotenv dotenvx cf", after: "set|set-env", operands: setting},

		// Keys and archives
		{names: "openssl", operands: opensslPass},
		{names: "openssl", after: "enc|aes-256-cbc|aes-128-cbc", flags: "-k -K"},
		{names: "openssl", after: "passwd", operands: operand(-1, ifRealSecret)},
		{names: "keytool jarsigner", flags: "-storepass -keypass -srcstorepass -deststorepass -srckeypass -destkeypass -new"},
		{names: "apksigner", operands: opensslPass},
		{names: "signtool", flags: "/p"},
		{names: "gpg gpg2", flags: "--passphrase"},
		{names: "ssh-keygen", flags: "-N -P"},
		{names: "htpasswd", operands: htpasswd},
		{names: "useradd usermod", flags: "-p"},
		{names: "zip unzip", flags: "-P --password"},
		{names: "7z 7za 7zz 7zr rar unrar", flags: "-p", attached: true},

		// These have no secret of their own, but begin a pipe or take a here-string.
		{names: "echo printf yes Write-Output gh glab sudo chpasswd passwd kinit cryptsetup"},
	}
}

// secretReaders lists the commands that take a secret on their standard input,
// each in the form of a tool's after.
func secretReaders() []string {
	return []string{
		"secret|secrets|secret-tool|keyring put|set|create|add|update|store|import",
		"--password-stdin|--passphrase-stdin|--token-stdin|--with-token|--with-api-key|--passphrase-fd|--password-file=-",
		"chpasswd|smbpasswd|kinit|cryptsetup|sshpass|kubeseal|ansible-vault",
		"passwd --stdin",
		"htpasswd -i|-ci|-iB|-Bi|-ni",
		"sudo -S|-kS|-Sk",
		"vercel env add|update",
		"pass|gopass insert",
		"vault|bao put|write",
		"docker|podman|helm|gh|glab|vault|cargo|bao login",
		"openssl stdin|-stdin",
	}
}
