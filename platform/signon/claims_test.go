package signon

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPrivateGoogleAccountInTheSchoolsNameIsRefused(t *testing.T) {
	provider := Provider{Draft: Draft{Issuer: google, Rules: Rules{Domains: []string{"school.example"}}}}
	told := claims{"email": "ada@school.example", "email_verified": true}
	_, err := provider.vouch("1", told)
	require.Error(t, err)
	told["hd"] = "school.example"
	_, err = provider.vouch("1", told)
	assert.NoError(t, err)
}

func TestRolesStayWhenTheGroupsWereTooManyToList(t *testing.T) {
	provider := Provider{Draft: Draft{Rules: Rules{Domains: []string{"school.example"}, Groups: []GroupRole{{"staff", 3}}}}}
	person, err := provider.vouch("1", claims{"email": "ada@school.example", "xms_edov": true, "_claim_names": map[string]any{"groups": "src1"}})
	require.NoError(t, err)
	assert.Empty(t, person.Managed)
}
