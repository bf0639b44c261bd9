package signon

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
)

const google = "https://accounts.google.com"

// claims are the contents of an ID token whose signature has been checked.
type claims map[string]any

func (c claims) text(name string) string {
	value, _ := c[name].(string)
	return value
}

func (c claims) yes(name string) bool { return c[name] == true || c[name] == "true" }

// list reads a claim that is one text or several. Dots reach into objects, as in realm_access.roles.
func (c claims) list(name string) (values []string) {
	switch value := c[name].(type) {
	case string:
		return []string{value}
	case []any:
		for _, element := range value {
			if text, ok := element.(string); ok {
				values = append(values, text)
			}
		}
	case nil:
		outer, rest, _ := strings.Cut(name, ".")
		if inner, ok := c[outer].(map[string]any); ok {
			return claims(inner).list(rest)
		}
	}
	return values
}

// vouch applies the provider's rules to what it says of a person.
func (p Provider) vouch(subject string, told claims) (access.Vouched, error) {
	email := strings.ToLower(told.text("email"))
	// Microsoft has no email_verified; xms_edov says that the tenant owns the address's domain.
	if verified := told.yes("email_verified") || told.yes("xms_edov"); email == "" || !verified {
		return access.Vouched{}, fault.New(fault.CodeForbidden, "{{provider}} has not verified your e-mail address, so it cannot sign you in.", "provider", p.Name)
	}
	domain := email[strings.LastIndex(email, "@")+1:]
	// Anyone who once read a school's mailbox can keep a private Google account in its name. Those have no hd.
	private := p.Issuer == google && domain != "gmail.com" && told.text("hd") == ""
	if private || !slices.Contains(p.Rules.Domains, domain) {
		return access.Vouched{}, fault.New(fault.CodeForbidden, "{{email}} is not one of this school’s accounts.", "email", email)
	}
	person := access.Vouched{Issuer: p.Issuer, Subject: subject, Name: told.text("name"), Email: email, DefaultRole: p.Rules.DefaultRole}
	claim := cmp.Or(p.Rules.GroupsClaim, "groups")
	// Microsoft leaves out a list that is too long, and says so here. Roles then stay as they are.
	if elsewhere, _ := told["_claim_names"].(map[string]any); elsewhere[claim] != nil {
		return person, nil
	}
	groups := told.list(claim)
	for _, rule := range p.Rules.Groups {
		person.Managed = append(person.Managed, rule.RoleID)
		// Keycloak writes a group's path with a slash before it.
		if slices.ContainsFunc(groups, func(group string) bool {
			return strings.EqualFold(strings.TrimPrefix(group, "/"), strings.TrimPrefix(rule.Group, "/"))
		}) {
			person.Granted = append(person.Granted, rule.RoleID)
		}
	}
	return person, nil
}
