package digest

import (
	_ "embed"
	"fmt"
	"html"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/page"
)

// The page is built without html/template, whose tables every hook would fill
// at start-up. It uses tables and no script, image or SVG, as mail programs need.

//go:embed style.css
var style string

// chartHeight is the tallest bar's, in pixels.
const chartHeight = 72

// document collects HTML.
type document struct{ strings.Builder }

// put adds a line. The format is markup, and every argument is escaped as text.
func (doc *document) put(format string, args ...any) {
	escaped := make([]any, len(args))
	for i, arg := range args {
		escaped[i] = html.EscapeString(oneLine(fmt.Sprint(arg)))
	}
	_, _ = fmt.Fprintf(doc, format+"\n", escaped...)
}

func (d Digest) html() string {
	var doc document
	doc.put(`<!doctype html>` + "\n" + `<html lang="en"><head><meta charset="utf-8">`)
	doc.put(`<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">`)
	doc.put(`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`)
	doc.put(`<title>%s</title>`, d.title())
	doc.WriteString("<style>\n" + style + "</style>\n")
	doc.put(`</head><body><div class="page">`)
	doc.put(`<h1>%s</h1><p class="span">%s</p>`, d.title(), d.span())
	d.putActivity(&doc)
	for _, s := range d.sections() {
		doc.put(`<h2>%s</h2>`, s.title)
		for _, g := range s.groups {
			putGroup(&doc, g)
		}
	}
	doc.put(`<p class="foot">daybook digest</p></div></body></html>`)
	return doc.String()
}

func putGroup(doc *document, g group) {
	doc.put(`<div class="group">`)
	if g.name != "" {
		doc.put(`<h3>%s</h3>`, g.name)
	}
	doc.put(`<ul>`)
	for _, l := range g.lines {
		doc.put(`<li>%s`, l.text)
		if l.pressing {
			doc.put(`<span class="aside pressing">%s</span>`, l.aside)
		} else if l.aside != "" {
			doc.put(`<span class="aside">%s</span>`, l.aside)
		}
		if l.why != "" {
			doc.put(`<div class="why">Why: %s</div>`, l.why)
		}
		doc.put(`</li>`)
	}
	doc.put(`</ul></div>`)
}

func (d Digest) putActivity(doc *document) {
	doc.put(`<div class="activity"><table class="totals" role="presentation"><tr>`)
	for _, total := range []struct {
		noun        string
		now, before int
	}{{"session", d.Activity.Sessions, d.Before.Sessions}, {"commit", d.Activity.Commits, d.Before.Commits}} {
		number, noun, _ := strings.Cut(page.Count(total.now, total.noun), " ")
		doc.put(`<td><b>%s</b> %s<div class="trend">%s</div></td>`, number, noun, d.trend(total.now, total.before))
	}
	doc.put(`</tr></table>`)
	d.putChart(doc)
	length := "7 days"
	switch d.Period {
	case Daily:
		length = "24 hours"
	case Custom:
		length = page.Count(dates.Between(dates.Day(d.From, d.To), dates.Day(d.To, d.To))+1, "day")
	}
	doc.put(`<p class="legend">Sessions and commits by day <span class="key"><i class="within"></i>last %s <i class="earlier"></i>before</span></p></div>`, length)
}

func (d Digest) putChart(doc *document) {
	tallest := 1
	for _, day := range d.Days {
		tallest = max(tallest, day.Within+day.Earlier)
	}
	doc.put(`<table class="chart" aria-label="Sessions and commits by day"><tr class="bars">`)
	for _, day := range d.Days {
		doc.put(`<td title="%s: %s">`, page.Day(day.Date, d.To), day.Within+day.Earlier)
		if day.Within+day.Earlier > 0 {
			doc.put(`<div class="count">%s</div>`, day.Within+day.Earlier)
		}
		for _, part := range []struct {
			class string
			count int
		}{{"within", day.Within}, {"earlier", day.Earlier}} {
			if part.count > 0 {
				doc.put(`<div class="%s" style="height:%spx"></div>`, part.class, max(2, part.count*chartHeight/tallest))
			}
		}
		doc.put(`</td>`)
	}
	doc.put(`</tr><tr class="days">`)
	for _, day := range d.Days {
		t, _ := time.Parse(time.DateOnly, day.Date)
		doc.put(`<td>%s<br>%s</td>`, t.Weekday().String()[:2], t.Day())
	}
	doc.put(`</tr></table>`)
}
