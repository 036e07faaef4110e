package neighbor

import (
	"strings"
	"testing"

	"example.com/runner/wasm/abi"
)

func TestLeadsTo(t *testing.T) {
	packages := []string{"@a/types", "my-types", "com.acme:types", "types"}
	for imported, want := range map[string]bool{
		"@a/types": true, "@a/types/order": true, "my_types.order": true, "com.acme.types.Order": true, "../../types/order": true,
		"@a/types-old": false, "./types": false, "../types": false, "com.acme.mail": false, "": false,
	} {
		if got := LeadsTo(abi.Import{File: "src/cart.ts", Path: imported}, "types", packages); got != want {
			t.Errorf("%q: got %v", imported, got)
		}
	}
}

func TestTakes(t *testing.T) {
	for _, c := range []struct {
		name, file, imported, names, taken string
		reaches                            bool
	}{
		{"@a/shop", "src/cart/coupon.ts", "@a/shop", "Coupon Tax", "Coupon", true},
		{"@a/shop", "src/cart/coupon.ts", "@a/shop", "Tax", "", false},
		{"@a/shop", "src/cart/coupon.ts", "@a/shop/dist/cart/coupon.js", "", "", true},
		{"@a/shop", "src/cart/coupon.ts", "@a/shop/mail", "Coupon", "", false},
		{"@a/shop", "src/index.ts", "@a/shop", "", "", true},
		{"@a/shop", "src/cart/coupon.ts", "@a/shopping", "Coupon", "", false},
		{"x.org/shop", "cart/coupon.go", "x.org/shop/cart", "Coupon", "Coupon", true},
		{"x.org/shop", "cart/coupon.go", "x.org/shop/cart", "Total", "", false},
		{"x.org/shop", "cart/coupon.go", "x.org/shop/cart", "", "", true},
		{"my-shop", "src/my_shop/coupon.py", "my_shop", "", "", false},
		{"my-shop", "src/my_shop/coupon.py", "my_shop", "coupon", "", true},
		{"my-shop", "src/my_shop/coupon.py", "my_shop.coupon", "Coupon", "Coupon", true},
		{"com.acme:shop", "src/main/java/com/acme/shop/cart/Coupon.java", "com.acme.shop.cart.Coupon", "", "Coupon", true},
		{"com.acme:shop", "src/main/java/com/acme/shop/cart/Coupon.java", "com.acme.shop.mail.Coupon", "", "", false},
	} {
		pkg := Package{Name: c.name, Folder: ".", Wrappers: []string{"src"}, EntryFiles: []string{"*.go", "index.*"}}
		imported := abi.Import{File: "main", Path: c.imported, Names: strings.Fields(c.names)}
		taken, reaches := pkg.Takes(imported, abi.Surface{Path: c.file, Symbols: []string{"Coupon"}})
		if strings.Join(taken, " ") != c.taken || reaches != c.reaches {
			t.Errorf("%+v: got %q, %v", c, taken, reaches)
		}
	}
}
