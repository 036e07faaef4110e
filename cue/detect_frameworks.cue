package policy

// The first twelve are AI-DLC's, in its order.
detect: frameworks: {
	"Next.js": {order: 1, ecosystem: "node", deps: ["next"], files: ["next.config.*"]}
	Vite: {order: 2, ecosystem: "node", files: ["vite.config.*"]}
	Angular: {order: 3, ecosystem: "node", deps: ["@angular/core"], files: ["angular.json"]}
	Nuxt: {order: 4, ecosystem: "node", deps: ["nuxt"], files: ["nuxt.config.*"]}
	Remix: {order: 5, ecosystem: "node", deps: ["@remix-run/react"], files: ["remix.config.*"]}
	Gatsby: {order: 6, ecosystem: "node", deps: ["gatsby"], files: ["gatsby-config.*"]}
	Astro: {order: 7, ecosystem: "node", deps: ["astro"], files: ["astro.config.*"]}
	Svelte: {order: 8, ecosystem: "node", deps: ["svelte"], files: ["svelte.config.*"], when: [{dep: "svelte", extension: ".svelte"}]}
	NestJS: {order: 9, ecosystem: "node", deps: ["@nestjs/core"], files: ["nest-cli.json"]}
	React: {order: 10, ecosystem: "node", deps: ["react"], when: [{dep: "react", extension: ".tsx"}, {dep: "react", extension: ".jsx"}]}
	Django: {order: 11, ecosystem: "python", deps: ["django"], when: [{file: "manage.py", contains: "django"}], leads: true}
	Rails: {order: 12, ecosystem: "ruby", deps: ["rails", "railties"], leads: true}
	"Spring Boot": {order: 13, ecosystem: "jvm", deps: ["org.springframework.boot*", "*:spring-boot*"], leads: true}

	Vue: {ecosystem: "node", deps: ["vue"], when: [{dep: "vue", extension: ".vue"}]}
	SvelteKit: {ecosystem: "node", deps: ["@sveltejs/kit"], when: [{dep: "@sveltejs/kit", file: "src/app.html"}]}
	Solid: {ecosystem: "node", deps: ["solid-js"]}
	Preact: {ecosystem: "node", deps: ["preact"]}
	Ember: {ecosystem: "node", files: ["ember-cli-build.js"]}
	Express: {ecosystem: "node", deps: ["express"]}
	Fastify: {ecosystem: "node", deps: ["fastify"]}
	Koa: {ecosystem: "node", deps: ["koa"]}
	Hono: {deps: ["hono", "@hono/hono"]}
	Elysia: {ecosystem: "node", deps: ["elysia"]}
	Electron: {ecosystem: "node", when: [{dep: "electron", key: "main", file: "electron*"}, {dep: "electron-builder"}, {dep: "@electron-forge/cli"}, {dep: "electron-vite"}]}
	"React Native": {ecosystem: "node", deps: ["react-native"]}
	Expo: {ecosystem: "node", deps: ["expo"]}
	Ionic: {ecosystem: "node", deps: ["@ionic/angular", "@ionic/react", "@ionic/vue", "@ionic/core"]}
	Capacitor: {ecosystem: "node", deps: ["@capacitor/core"]}
	Cordova: {ecosystem: "node", when: [{dep: "cordova-android"}, {dep: "cordova-ios"}]}
	NativeScript: {ecosystem: "node", deps: ["@nativescript/core"]}
	Quasar: {ecosystem: "node", deps: ["quasar"]}
	Meteor: {ecosystem: "node", files: [".meteor/release"]}
	AdonisJS: {ecosystem: "node", deps: ["@adonisjs/core"]}
	Hapi: {ecosystem: "node", deps: ["@hapi/hapi"]}
	Lit: {ecosystem: "node", deps: ["lit"]}
	"React Router": {ecosystem: "node", files: ["react-router.config.*"]}
	Strapi: {ecosystem: "node", deps: ["@strapi/strapi"]}
	Payload: {ecosystem: "node", deps: ["payload"]}
	Keystone: {ecosystem: "node", deps: ["@keystone-6/core"]}
	Sanity: {ecosystem: "node", deps: ["sanity"]}
	Docusaurus: {ecosystem: "node", deps: ["@docusaurus/core"]}
	Eleventy: {ecosystem: "node", when: [{dep: "@11ty/eleventy"}]}
	Phaser: {ecosystem: "node", deps: ["phaser"]}
	"Three.js": {ecosystem: "node", deps: ["three"]}
	PixiJS: {ecosystem: "node", deps: ["pixi.js"]}
	"Babylon.js": {ecosystem: "node", deps: ["@babylonjs/core", "babylonjs"]}
	"discord.js": {ecosystem: "node", deps: ["discord.js"]}
	Telegraf: {ecosystem: "node", deps: ["telegraf"]}
	grammY: {ecosystem: "node", deps: ["grammy"]}
	Ink: {ecosystem: "node", deps: ["ink"]}
	oclif: {ecosystem: "node", deps: ["@oclif/core", "@oclif/command"]}
	AngularJS: {ecosystem: "node", deps: ["angular"]}
	Backbone: {ecosystem: "node", deps: ["backbone"]}
	Feathers: {ecosystem: "node", deps: ["@feathersjs/feathers"]}
	Sails: {ecosystem: "node", deps: ["sails"]}
	Restify: {ecosystem: "node", deps: ["restify"]}
	Inferno: {ecosystem: "node", deps: ["inferno"]}
	Mithril: {ecosystem: "node", deps: ["mithril"]}
	Qwik: {ecosystem: "node", deps: ["@builder.io/qwik"]}
	Aurelia: {ecosystem: "node", deps: ["aurelia", "aurelia-framework"]}
	Polymer: {ecosystem: "node", deps: ["@polymer/polymer"]}
	Probot: {ecosystem: "node", deps: ["probot"]}
	"Slack Bolt": {ecosystem: "node", deps: ["@slack/bolt"]}
	"TanStack Start": {ecosystem: "node", deps: ["@tanstack/react-start", "@tanstack/solid-start"]}
	WXT: {ecosystem: "node", files: ["wxt.config.*"]}
	"VS Code extension": {ecosystem: "node", when: [{key: "engines.vscode"}]}
	"Cloudflare Workers": {ecosystem: "node", files: ["wrangler.toml", "wrangler.json*"]}
	SST: {ecosystem: "node", files: ["sst.config.*"]}
	Nx: {order: 110, ecosystem: "node", files: ["nx.json"]}
	Turborepo: {order: 110, ecosystem: "node", files: ["turbo.json", "turbo.jsonc"]}

	"AWS CDK": {deps: ["aws-cdk-lib", "software.amazon.awscdk:*", "Amazon.CDK.Lib", "github.com/aws/aws-cdk-go/*"], files: ["cdk.json"]}
	Pulumi: {deps: ["@pulumi/pulumi", "pulumi", "Pulumi"], files: ["Pulumi.y*ml"]}
	Serverless: files: ["serverless.y*ml", "serverless.ts"]
	"AWS SAM": when: [{file: "template.y*ml", contains: "AWS::Serverless"}]
	Ansible: {ecosystem: "python", deps: ["ansible", "ansible-core"], files: ["ansible.cfg"]}
	Hugo: files: ["hugo.toml", "hugo.yaml"]

	Fresh: {ecosystem: "deno", deps: ["$fresh/", "@fresh/core"]}
	Oak: {ecosystem: "deno", deps: ["@oak/oak", "oak"]}

	FastAPI: {ecosystem: "python", deps: ["fastapi"], leads: true}
	Flask: {ecosystem: "python", deps: ["flask"], leads: true}
	Litestar: {ecosystem: "python", deps: ["litestar"]}
	Sanic: {ecosystem: "python", deps: ["sanic"]}
	Streamlit: {ecosystem: "python", deps: ["streamlit"]}
	Tornado: {ecosystem: "python", deps: ["tornado"]}
	Pyramid: {ecosystem: "python", deps: ["pyramid"], leads: true}
	Quart: {ecosystem: "python", deps: ["quart"], leads: true}
	Bottle: {ecosystem: "python", deps: ["bottle"]}
	CherryPy: {ecosystem: "python", deps: ["cherrypy"]}
	Wagtail: {ecosystem: "python", deps: ["wagtail"], leads: true}
	"django CMS": {ecosystem: "python", deps: ["django-cms"], leads: true}
	PyQt: {ecosystem: "python", deps: ["pyqt", "pyqt[56]"]}
	PySide: {ecosystem: "python", deps: ["pyside[26]", "pyside6-essentials"]}
	wxPython: {ecosystem: "python", deps: ["wxpython"]}
	Kivy: {ecosystem: "python", deps: ["kivy"]}
	Flet: {ecosystem: "python", deps: ["flet"]}
	Textual: {ecosystem: "python", deps: ["textual"]}
	Pygame: {ecosystem: "python", deps: ["pygame", "pygame-ce"]}
	Gradio: {ecosystem: "python", deps: ["gradio"]}
	Dash: {ecosystem: "python", deps: ["dash"]}
	Panel: {ecosystem: "python", deps: ["panel"]}
	Scrapy: {ecosystem: "python", deps: ["scrapy"], files: ["scrapy.cfg"]}
	Airflow: {ecosystem: "python", deps: ["apache-airflow"]}
	Dagster: {ecosystem: "python", deps: ["dagster"]}
	Prefect: {ecosystem: "python", deps: ["prefect"]}
	dbt: {ecosystem: "python", deps: ["dbt-core"], files: ["dbt_project.yml"]}
	PyTorch: {ecosystem: "python", deps: ["torch", "pytorch"]}
	TensorFlow: {ecosystem: "python", deps: ["tensorflow", "tensorflow-cpu"]}
	"discord.py": {ecosystem: "python", deps: ["discord-py"]}
	"python-telegram-bot": {ecosystem: "python", deps: ["python-telegram-bot"]}
	aiogram: {ecosystem: "python", deps: ["aiogram"]}
	Urwid: {ecosystem: "python", deps: ["urwid"]}
	Falcon: {ecosystem: "python", deps: ["falcon"]}
	NiceGUI: {ecosystem: "python", deps: ["nicegui"]}
	Reflex: {ecosystem: "python", deps: ["reflex"]}
	"web.py": {ecosystem: "python", deps: ["web-py"]}
	Pyrogram: {ecosystem: "python", deps: ["pyrogram"]}
	Telethon: {ecosystem: "python", deps: ["telethon"]}
	Toga: {ecosystem: "python", deps: ["toga"]}
	"Dear PyGui": {ecosystem: "python", deps: ["dearpygui"]}
	PySimpleGUI: {ecosystem: "python", deps: ["pysimplegui"]}
	pyglet: {ecosystem: "python", deps: ["pyglet"]}
	aiohttp: {ecosystem: "python", when: [for name in ["*main*.py", "app.py", "server.py"] {source: name, contains: "from aiohttp import web"}]}
	Tkinter: {ecosystem: "python", deps: ["customtkinter", "ttkbootstrap"], when: [{source: "main.py", contains: "import tkinter"}]}
	"Home Assistant": {files: ["hacs.json"], ecosystem: "python"}
	// Web frameworks bring these two along, so they count only in a package that installs a command.
	Click: {ecosystem: "python", when: [{dep: "click", key: "project.scripts"}, {dep: "click", key: "tool.poetry.scripts"}]}
	Typer: {ecosystem: "python", when: [{dep: "typer", key: "project.scripts"}, {dep: "typer", key: "tool.poetry.scripts"}]}

	Gin: {ecosystem: "go", deps: ["github.com/gin-gonic/gin"]}
	Echo: {ecosystem: "go", deps: ["github.com/labstack/echo", "github.com/labstack/echo/v*"]}
	Fiber: {ecosystem: "go", deps: ["github.com/gofiber/fiber*"]}
	Chi: {ecosystem: "go", deps: ["github.com/go-chi/chi*"]}
	Beego: {ecosystem: "go", deps: ["github.com/beego/beego*"]}
	Goji: {ecosystem: "go", deps: ["goji.io", "github.com/zenazn/goji"]}
	httprouter: {ecosystem: "go", deps: ["github.com/julienschmidt/httprouter"]}
	Iris: {ecosystem: "go", deps: ["github.com/kataras/iris*"]}
	Buffalo: {ecosystem: "go", deps: ["github.com/gobuffalo/buffalo"]}
	GoFrame: {ecosystem: "go", deps: ["github.com/gogf/gf", "github.com/gogf/gf/v2"]}
	"go-zero": {ecosystem: "go", deps: ["github.com/zeromicro/go-zero"]}
	Kratos: {ecosystem: "go", deps: ["github.com/go-kratos/kratos*"]}
	Macaron: {ecosystem: "go", deps: ["gopkg.in/macaron.v1"]}
	DiscordGo: {ecosystem: "go", deps: ["github.com/bwmarrin/discordgo"]}
	"Gorilla Mux": {ecosystem: "go", deps: ["github.com/gorilla/mux"]}
	Wails: {ecosystem: "go", deps: ["github.com/wailsapp/wails*"], leads: true}
	Fyne: {ecosystem: "go", deps: ["fyne.io/fyne*"]}
	Ebitengine: {ecosystem: "go", deps: ["github.com/hajimehoshi/ebiten*"]}
	"Bubble Tea": {ecosystem: "go", deps: ["github.com/charmbracelet/bubbletea*", "charm.land/bubbletea*"]}
	tview: {ecosystem: "go", deps: ["github.com/rivo/tview"]}
	gocui: {ecosystem: "go", deps: ["github.com/*/gocui"]}
	Cobra: {ecosystem: "go", deps: ["github.com/spf13/cobra"]}
	"urfave/cli": {ecosystem: "go", deps: ["github.com/urfave/cli", "github.com/urfave/cli/v*"]}
	Gio: {ecosystem: "go", deps: ["gioui.org"]}
	PocketBase: {ecosystem: "go", deps: ["github.com/pocketbase/pocketbase"]}
	Kubebuilder: {ecosystem: "go", when: [{file: "PROJECT", contains: "kubebuilder"}]}
	"Terraform provider": {ecosystem: "go", deps: ["github.com/hashicorp/terraform-plugin-sdk*", "github.com/hashicorp/terraform-plugin-framework"]}

	Axum: {ecosystem: "rust", deps: ["axum"]}
	"Actix Web": {ecosystem: "rust", deps: ["actix-web"]}
	Rocket: {ecosystem: "rust", deps: ["rocket"]}
	Warp: {ecosystem: "rust", deps: ["warp"]}
	Leptos: {ecosystem: "rust", deps: ["leptos"]}
	Tauri: {ecosystem: "rust", deps: ["tauri"]}
	Bevy: {ecosystem: "rust", deps: ["bevy"]}
	Macroquad: {ecosystem: "rust", deps: ["macroquad"]}
	egui: {ecosystem: "rust", deps: ["eframe", "egui"]}
	Iced: {ecosystem: "rust", deps: ["iced"]}
	Slint: {ecosystem: "rust", deps: ["slint"]}
	Dioxus: {ecosystem: "rust", deps: ["dioxus"]}
	Yew: {ecosystem: "rust", deps: ["yew"]}
	Ratatui: {ecosystem: "rust", deps: ["ratatui"]}
	Cursive: {ecosystem: "rust", deps: ["cursive"]}
	clap: {ecosystem: "rust", deps: ["clap"]}
	Relm4: {ecosystem: "rust", deps: ["relm4"]}
	Poem: {ecosystem: "rust", deps: ["poem"]}
	Salvo: {ecosystem: "rust", deps: ["salvo"]}
	Tide: {ecosystem: "rust", deps: ["tide"]}
	Loco: {ecosystem: "rust", deps: ["loco-rs"]}
	Tonic: {ecosystem: "rust", deps: ["tonic"]}
	GPUI: {ecosystem: "rust", deps: ["gpui"]}
	Druid: {ecosystem: "rust", deps: ["druid"]}
	ggez: {ecosystem: "rust", deps: ["ggez"]}
	"tui-rs": {ecosystem: "rust", deps: ["tui"]}
	Serenity: {ecosystem: "rust", deps: ["serenity"]}
	teloxide: {ecosystem: "rust", deps: ["teloxide"]}

	Quarkus: {ecosystem: "jvm", deps: ["io.quarkus*"]}
	Micronaut: {ecosystem: "jvm", deps: ["io.micronaut*"]}
	Ktor: {ecosystem: "jvm", deps: ["io.ktor:ktor-server*", "io.ktor.plugin"]}
	Android: {ecosystem: "jvm", deps: ["com.android.application"], when: [{file: "src/main/AndroidManifest.xml", contains: "LAUNCHER"}]}
	Compose: {ecosystem: "jvm", deps: ["androidx.compose*", "org.jetbrains.compose*"]}
	JavaFX: {ecosystem: "jvm", deps: ["org.openjfx*"]}
	Swing: {ecosystem: "jvm", when: [for name in ["Main*", "*Frame.*", "*Window.*", "*GUI.*", "*Gui.*", "*Panel.*", "*Dialog.*"] {source: name, contains: "import javax.swing."}]}
	libGDX: {ecosystem: "jvm", deps: ["com.badlogicgames.gdx:*"]}
	Spark: {deps: ["org.apache.spark:spark-*", "pyspark"]}
	Flink: {ecosystem: "jvm", deps: ["org.apache.flink:*"]}
	Play: {ecosystem: "jvm", deps: ["com.typesafe.play:sbt-plugin", "org.playframework:sbt-plugin"], leads: true}
	Scalatra: {ecosystem: "jvm", deps: ["org.scalatra:scalatra*"], leads: true}
	http4s: {ecosystem: "jvm", deps: ["org.http4s:*"]}
	"Akka HTTP": {ecosystem: "jvm", deps: ["com.typesafe.akka:akka-http"]}
	"Pekko HTTP": {ecosystem: "jvm", deps: ["org.apache.pekko:pekko-http"]}
	ZIO: {ecosystem: "jvm", deps: ["dev.zio:zio"]}
	Jersey: {ecosystem: "jvm", deps: ["org.glassfish.jersey.containers:*"]}
	Vaadin: {ecosystem: "jvm", deps: ["com.vaadin*"]}
	Dropwizard: {ecosystem: "jvm", deps: ["io.dropwizard:*"]}
	"Vert.x": {ecosystem: "jvm", deps: ["io.vertx:vertx-web"]}
	Javalin: {ecosystem: "jvm", deps: ["io.javalin:*"]}
	Servlet: {ecosystem: "jvm", when: [{file: "src/main/webapp/WEB-INF/web.xml"}]}
	"IntelliJ plugin": {ecosystem: "jvm", when: [{file: "src/main/resources/META-INF/plugin.xml", contains: "<idea-plugin"}]}
	Fabric: {ecosystem: "jvm", files: ["src/main/resources/fabric.mod.json"]}
	// Many builds name Netty only to pin its version.
	Netty: {ecosystem: "jvm", when: [{dep: "io.netty:*", source: "*Server.*", contains: "ServerBootstrap"}]}
	Akka: {ecosystem: "jvm", deps: ["com.typesafe.akka:akka-actor*"]}
	Pekko: {ecosystem: "jvm", deps: ["org.apache.pekko:pekko-actor*"]}
	"Spark Java": {ecosystem: "jvm", deps: ["com.sparkjava:spark-core"]}
	Jooby: {ecosystem: "jvm", deps: ["io.jooby:*"]}
	Helidon: {ecosystem: "jvm", deps: ["io.helidon*"]}
	Grails: {ecosystem: "jvm", deps: ["org.grails:*"]}
	http4k: {ecosystem: "jvm", deps: ["org.http4k:*"]}
	Tapir: {ecosystem: "jvm", deps: ["com.softwaremill.sttp.tapir:*"]}
	ScalaFX: {ecosystem: "jvm", deps: ["org.scalafx:scalafx"]}
	TornadoFX: {ecosystem: "jvm", deps: ["no.tornado:tornadofx"]}
	SWT: {ecosystem: "jvm", deps: ["*:org.eclipse.swt*"]}
	LWJGL: {ecosystem: "jvm", deps: ["org.lwjgl:lwjgl"]}
	Clikt: {ecosystem: "jvm", deps: ["com.github.ajalt.clikt:*", "com.github.ajalt:clikt"]}
	"Spring MVC": {ecosystem: "jvm", deps: ["org.springframework:spring-webmvc"]}
	Struts: {ecosystem: "jvm", deps: ["org.apache.struts:*"]}
	Wicket: {ecosystem: "jvm", deps: ["org.apache.wicket:*"]}
	picocli: {ecosystem: "jvm", deps: ["info.picocli:picocli"]}
	JDA: {ecosystem: "jvm", deps: ["net.dv8tion:JDA"]}
	Bukkit: {ecosystem: "jvm", deps: ["org.bukkit:bukkit", "org.spigotmc:spigot-api", "io.papermc.paper:paper-api"]}

	"ASP.NET Core": {ecosystem: "dotnet", deps: ["Microsoft.NET.Sdk.Web", "Microsoft.AspNetCore.App"], when: [{source: "*Startup.cs", contains: "using Microsoft.AspNetCore.Builder"}], leads: true}
	Blazor: {ecosystem: "dotnet", deps: ["Microsoft.NET.Sdk.BlazorWebAssembly", "Microsoft.AspNetCore.Components.Web*"], files: ["_Imports.razor", "Components/_Imports.razor"]}
	".NET MAUI": {ecosystem: "dotnet", when: [{key: "PropertyGroup.UseMaui", prefix: "true"}]}
	WPF: {ecosystem: "dotnet", deps: ["PresentationFramework"], when: [{key: "PropertyGroup.UseWPF", prefix: "true"}]}
	"Windows Forms": {ecosystem: "dotnet", when: [{source: "*.Designer.cs", contains: "new System.Windows.Forms."}, {source: "Program.cs", contains: "Application.Run("}]}
	WinUI: {ecosystem: "dotnet", when: [{key: "PropertyGroup.UseWinUI", prefix: "true"}]}
	Avalonia: {ecosystem: "dotnet", deps: ["Avalonia", "Avalonia.Desktop"]}
	"Uno Platform": {ecosystem: "dotnet", deps: ["Uno.Sdk*", "Uno.WinUI"]}
	"Spectre.Console": {ecosystem: "dotnet", deps: ["Spectre.Console.Cli"]}
	"Discord.Net": {ecosystem: "dotnet", deps: ["Discord.Net", "Discord.Net.WebSocket"]}
	"Xamarin.Forms": {ecosystem: "dotnet", deps: ["Xamarin.Forms"]}
	"Terminal.Gui": {ecosystem: "dotnet", deps: ["Terminal.Gui"]}
	"Eto.Forms": {ecosystem: "dotnet", deps: ["Eto.Forms"]}
	MonoGame: {ecosystem: "dotnet", deps: ["MonoGame.Framework*"]}
	Umbraco: {ecosystem: "dotnet", deps: ["Umbraco.Cms*"], leads: true}
	"Orchard Core": {ecosystem: "dotnet", deps: ["OrchardCore.Application.*"], leads: true}
	Unity: {ecosystem: "unity", files: ["ProjectSettings/ProjectVersion.txt"]}
	Godot: {ecosystem: "godot", files: ["project.godot"]}

	Sinatra: {ecosystem: "ruby", deps: ["sinatra"]}
	Hanami: {ecosystem: "ruby", deps: ["hanami"], leads: true}
	Jekyll: {ecosystem: "ruby", deps: ["jekyll", "github-pages"]}
	Middleman: {ecosystem: "ruby", deps: ["middleman"]}
	Roda: {ecosystem: "ruby", deps: ["roda"]}
	Grape: {ecosystem: "ruby", deps: ["grape"]}
	Padrino: {ecosystem: "ruby", deps: ["padrino"]}

	Laravel: {ecosystem: "php", deps: ["laravel/framework", "illuminate/support"], files: ["artisan"], leads: true}
	Symfony: {ecosystem: "php", deps: ["symfony/framework-bundle"], leads: true}
	Slim: {ecosystem: "php", deps: ["slim/slim"]}
	Lumen: {ecosystem: "php", deps: ["laravel/lumen-framework"]}
	"Laravel Zero": {ecosystem: "php", deps: ["laravel-zero/framework"]}
	Nette: {ecosystem: "php", deps: ["nette/application"]}
	Silex: {ecosystem: "php", deps: ["silex/silex"]}
	Flight: {ecosystem: "php", deps: ["flightphp/core", "mikecao/flight"]}
	Laminas: {ecosystem: "php", deps: ["laminas/laminas-mvc"]}
	Mezzio: {ecosystem: "php", deps: ["mezzio/mezzio"]}
	"Fat-Free": {ecosystem: "php", deps: ["bcosca/fatfree*"]}
	CakePHP: {ecosystem: "php", deps: ["cakephp/cakephp"], leads: true}
	CodeIgniter: {ecosystem: "php", deps: ["codeigniter4/framework", "codeigniter/framework"], files: ["system/core/CodeIgniter.php"], leads: true}
	Yii: {ecosystem: "php", deps: ["yiisoft/yii2"], leads: true}
	WordPress: {ecosystem: "php", deps: ["*/wordpress", "*/wordpress-core"], leads: true, when: [
		{key: "type", prefix: "wordpress-"}, {file: "*.php", contains: "Plugin Name:"}, {file: "style.css", contains: "Theme Name:"},
	]}
	Drupal: {ecosystem: "php", deps: ["drupal/core*"], when: [{key: "type", prefix: "drupal-"}], leads: true}
	TYPO3: {ecosystem: "php", deps: ["typo3/cms-core"], leads: true}
	"Craft CMS": {ecosystem: "php", deps: ["craftcms/cms"], leads: true}
	Magento: {ecosystem: "php", deps: ["magento/framework", "magento/product-*"], leads: true}
	Nextcloud: {ecosystem: "php", when: [{file: "appinfo/info.xml", contains: "<nextcloud"}], leads: true}

	Phoenix: {ecosystem: "elixir", deps: ["phoenix"], leads: true}
	Nerves: {ecosystem: "elixir", deps: ["nerves"]}
	SwiftUI: {ecosystem: "xcode", when: [for name in ["*App.swift", "ContentView.swift"] {source: name, contains: "import SwiftUI"}], leads: true}
	UIKit: {ecosystem: "xcode", when: [{source: "*ViewController.*", contains: "UIKit"}], leads: true}
	AppKit: {ecosystem: "xcode", when: [for name in ["Cocoa", "AppKit"] {source: "*AppDelegate.*", contains: name}], leads: true}
	Vapor: {ecosystem: "swift", deps: ["vapor"]}
	Hummingbird: {ecosystem: "swift", deps: ["hummingbird"]}
	Flutter: {ecosystem: "dart", deps: ["flutter"], leads: true}
	Flame: {ecosystem: "dart", deps: ["flame"]}
	Qt: {ecosystem: "native", deps: ["Qt", "Qt[56]*", "QT"], when: [{file: "*.pro", contains: "QT"}, {file: "*.pro", contains: "TEMPLATE"}]}
	GTK: {deps: ["gtk", "gtk4", "GTK[234]", "pygobject", "github.com/diamondburned/gotk4*"], when: [
		for name in ["'gtk4'", "'gtk+-3.0'", "'gtkmm-"] for build in ["meson.build", "src/meson.build"] {file: build, contains: name},
		{source: "*[wW]indow.py", contains: "Gtk."},
		for quoted in [#""Gtk""#, "'Gtk'"] for name in ["main.py", "__init__.py"] {source: name, contains: "require_version(\(quoted)"},
	]}
	wxWidgets: {ecosystem: "native", deps: ["wxWidgets"]}
	SDL: {deps: ["SDL[23]", "sdl[23]"]}
	SFML: {ecosystem: "native", deps: ["SFML"]}
	FLTK: {ecosystem: "native", deps: ["FLTK"]}
	"KDE Frameworks": {ecosystem: "native", deps: ["KF5*", "KF6*"]}
	Drogon: {ecosystem: "native", deps: ["Drogon"]}
	raylib: {ecosystem: "native", deps: ["raylib"]}
	JUCE: {ecosystem: "native", when: [{key: "juce_add_plugin"}, {key: "juce_add_gui_app"}]}
	Arduino: {ecosystem: "native", when: [{file: "platformio.ini", contains: "framework = arduino"}]}
}
