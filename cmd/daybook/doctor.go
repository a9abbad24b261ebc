package main

import (
	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/setup"
)

func doctorCommand() command {
	return command{
		name: "doctor", group: setupGroup, summary: "check the set-up, and give the fix for each fault",
		about: "It checks the settings, the memory files, the binary on PATH, the hooks, the skills, the allow rule, the merge driver " +
			"and the remote, and shows the hooks' recent failures. It exits 3 if it finds a fault.",
		example: "daybook doctor --offline",
		flags:   []cli.Flag{toggle("offline", "do not contact the remote"), toggle("clear-log", "forget the hooks' failures")},
		run: func(c *call) (page.Result, error) {
			return setup.Doctor(c.ctx, c.env, setup.DoctorRequest{Offline: c.on("offline"), ClearLog: c.on("clear-log")})
		},
	}
}
