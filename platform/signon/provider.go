// Package signon signs people in through OpenID Connect providers.
package signon

import (
	"cmp"
	"context"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Rules say who may come in through a provider, and as what.
type Rules struct {
	Domains     []string    `json:"domains" maxItems:"100" doc:"A person's verified address must be at one of these."`
	GroupsClaim string      `json:"groups_claim" required:"false" maxLength:"200" doc:"The ID token's claim that lists groups. Empty means groups."`
	Groups      []GroupRole `json:"groups" required:"false" maxItems:"500"`
	DefaultRole int64       `json:"default_role_id" required:"false" doc:"For a person who would have no role. 0 turns them away."`
}

// GroupRole gives a role to the members of a group.
type GroupRole struct {
	Group  string `json:"group" maxLength:"500"`
	RoleID int64  `json:"role_id"`
}

// Draft is a provider as it is submitted.
type Draft struct {
	Name         string `json:"name"`
	Issuer       string `json:"issuer" maxLength:"500"`
	ClientID     string `json:"client_id" maxLength:"500"`
	ClientSecret string `json:"client_secret,omitempty" maxLength:"2000" doc:"Never returned. Empty keeps the stored one."`
	Rules        Rules  `json:"rules" gorm:"serializer:json"`
}

// Provider is where a school's people already have accounts.
type Provider struct {
	ID int64 `json:"id"`
	Draft
}

// Choice is all that a stranger learns of a provider.
type Choice struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// Choices lists the providers for the sign-in page.
func (s *Service) Choices(ctx context.Context) ([]Choice, error) {
	return db.All[Choice](s.db.Read(ctx).Model(&Provider{}).Order("id"))
}

// Providers lists the providers. Whoever sets one up could sign in as anyone, so all of this is for administrators.
func (s *Service) Providers(ctx context.Context, actor access.Actor) ([]Provider, error) {
	if err := actor.RequireAdministrator(); err != nil {
		return nil, err
	}
	return db.All[Provider](s.db.Read(ctx).Omit("client_secret").Order("id"))
}

// Save changes a provider, or adds one if id is 0, once it has answered.
func (s *Service) Save(ctx context.Context, actor access.Actor, id int64, draft Draft) (Provider, error) {
	if err := actor.RequireAdministrator(); err != nil {
		return Provider{}, err
	}
	roles, err := s.access.Roles(ctx, actor)
	if err != nil {
		return Provider{}, err
	}
	if err := cmp.Or(draft.tidy(), draft.Rules.tidy(roles)); err != nil {
		return Provider{}, err
	}
	if _, err := s.discoverAnew(ctx, draft.Issuer); err != nil {
		return Provider{}, fault.Invalid("issuer", "This issuer did not answer as an OpenID Connect provider: {{reason}}", "reason", text.Shorten(text.Tidy(err.Error()), 300))
	}
	provider := Provider{id, draft}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if id != 0 {
			stored, err := db.One[Provider](db.Locked(tx).Where("id = ?", id))
			if err != nil {
				return err
			}
			// A secret is never sent to another issuer than its own.
			if stored.Issuer == draft.Issuer {
				provider.ClientSecret = cmp.Or(draft.ClientSecret, stored.ClientSecret)
			}
		}
		if err := tx.Save(&provider).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "provider.saved", Message: text.Say(
			"Set up sign-on through {{issuer}} for {{domains}}", "issuer", draft.Issuer, "domains", strings.Join(draft.Rules.Domains, ", "))})
	})
	provider.ClientSecret = ""
	return provider, err
}

// Delete removes a provider. Accounts stay.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id int64) error {
	if err := actor.RequireAdministrator(); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		provider, err := db.One[Provider](tx.Where("id = ?", id))
		if err != nil {
			return err
		}
		if err := tx.Delete(&provider).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "provider.deleted", Message: text.Say("Removed sign-on through {{issuer}}", "issuer", provider.Issuer)})
	})
}

func (d *Draft) tidy() (err error) {
	if d.Name, err = fault.Name("name", d.Name); err != nil {
		return err
	}
	d.ClientID, d.ClientSecret = text.Tidy(d.ClientID), text.Tidy(d.ClientSecret)
	d.Issuer = strings.TrimSuffix(text.Tidy(d.Issuer), "/.well-known/openid-configuration")
	if issuer, err := url.Parse(d.Issuer); err != nil || issuer.Host == "" || issuer.Scheme != "https" && !isLocal(issuer) {
		return fault.Invalid("issuer", "An issuer is an address that starts with https://.")
	}
	if d.ClientID == "" {
		return fault.Invalid("client_id", "Enter the client ID that the provider gave you.")
	}
	return nil
}

func isLocal(issuer *url.URL) bool {
	address, _ := netip.ParseAddr(issuer.Hostname())
	return issuer.Scheme == "http" && (issuer.Hostname() == "localhost" || address.IsLoopback())
}

var domainName = regexp.MustCompile(`^[\pL\pN-]+(\.[\pL\pN-]+)+$`)

func (r *Rules) tidy(roles []access.Role) error {
	if len(r.Domains) == 0 {
		return fault.Invalid("domains", "Enter at least one domain, such as school.example.")
	}
	for i, typed := range r.Domains {
		if r.Domains[i] = strings.TrimPrefix(strings.ToLower(text.Tidy(typed)), "@"); !domainName.MatchString(r.Domains[i]) {
			return fault.Invalid("domains", "“{{domain}}” is not a domain.", "domain", typed)
		}
	}
	r.GroupsClaim = text.Tidy(r.GroupsClaim)
	find := func(id int64) int {
		return slices.IndexFunc(roles, func(role access.Role) bool { return role.ID == id })
	}
	for i, rule := range r.Groups {
		if r.Groups[i].Group = text.Tidy(rule.Group); r.Groups[i].Group == "" || find(rule.RoleID) < 0 {
			return fault.Invalid("groups", "Give each group a name and a role.")
		}
	}
	if place := find(r.DefaultRole); r.DefaultRole != 0 && (place < 0 || roles[place].Builtin == access.Administrator) {
		return fault.Invalid("default_role_id", "Choose a role other than administrator.")
	}
	return nil
}
